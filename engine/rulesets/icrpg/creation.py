"""Making a character: a life form and a type, points, starting picks and basic loot."""

from collections.abc import Iterable, Iterator, Mapping

from engine.consequence import Special, every
from engine.rulesets.icrpg import advancement, belongings, book_lists, house_rules, mastery, worlds
from engine.rulesets.icrpg.holdings import LIFE_FORM, MOTIVE, TYPE, entry_named, tags_of
from engine.rulesets.icrpg.terms import (
    ABILITY_PICKS,
    EFFORT_DICE,
    HEARTS,
    LOOT_PICKS,
    PLACE,
    SMALL_KITT,
    STATS,
    ULTIMATE,
)
from engine.sheet import Briefing, Budget, CreationStep, PointBuy, SheetField, Shop, Stat, Ware
from engine.turn import Turn
from engine.world.character import Character
from engine.world.entry import Entry
from engine.world.state import State

STAT_POINTS, EFFORT_POINTS = 6, 4
MOTIVES = {
    "Human": "Lineage, Answers, Escape or Rally",
    "Dwarf": "Expansion, Service, Plunder or Envoy",
    "Elf": "Fugitive, Insurgent, Pilgrim or Loner",
    "Torton": "The Way, Stargazer, Apprentice or Protector",
    "Gerblin": "Knight, Gun Priest, Royal Errand or War Scholar",
    "Geno": "Opportunist, Specialist or No Trace",
    "Xill": "Researcher, Storm Crow or Outcast",
    "Reptoid": "Last Hope, Saboteur, Diplomat or Veteran",
    "Kitt": "Blade Monk, Spacer or Good Timer",
    "Mecha": "Directive, The Builder or Rebel",
    "Ghost Armor": "To be free of the old masters, and to end them",
}


def _by_world(name: str, label: str, help: str, lists: Mapping[str, tuple[str, ...]]) -> SheetField:
    choices = tuple(each for listed in lists.values() for each in listed)
    return SheetField(
        name, "text", label, help, choices=choices, default=choices[0], leads=True, groups=lists
    )


FIELDS = (
    _by_world(TYPE, "Type", "What you do. It also settles your world.", book_lists.TYPES),
    _by_world(LIFE_FORM, "Life form", "What you are, from the same world.", book_lists.LIFE_FORMS),
    SheetField("story", "text", "Story", "Who you are, in one line."),
    SheetField(MOTIVE, "text", "Motive", "What drives you. Your life form's are listed below."),
    SheetField(
        "powers", "text", "Powers", "Only for a superhero, if your GM agrees: three, each at level 1."
    ),
    SheetField("augments", "text", "Augments", "Any machinery in your body, if your GM agrees."),
)
GM_STATS = (
    Stat(HEARTS, "Hearts", "10 HP each, for a foe or a task."),
    Stat(PLACE, "Place", "The party starts at 0. One step away is NEAR, and two is FAR."),
)


def _points(title: str, help: str, points: int, helps: Mapping[str, str], *, capitals: bool) -> PointBuy:
    stats = tuple(
        Stat(name, name.upper() if capitals else name.title(), text) for name, text in helps.items()
    )
    return PointBuy(title, help, stats, points, {value: value for value in range(points + 1)})


_STAT_USES = (
    "Melee attacks, and force",
    "Ranged attacks, and stealth",
    "DEFENSE, and recovering",
    "INT spells, and machines",
    "WIS spells, and searching",
    "Talking people round",
)
_EFFORT_USES = ("Bare hands", "Weapons and tools", "Guns", "Magic and energy")
POINTS = (
    _points(
        "Stats",
        f"Share out {STAT_POINTS} points. Each adds 1 to that stat's d20 rolls.",
        STAT_POINTS,
        dict(zip(STATS, _STAT_USES, strict=True)),
        capitals=True,
    ),
    _points(
        "Effort",
        f"Share out {EFFORT_POINTS} points. Each adds 1 to that kind of effort: damage, or work done.",
        EFFORT_POINTS,
        {name: f"d{die}: {use}" for (name, die), use in zip(EFFORT_DICE.items(), _EFFORT_USES, strict=True)}
        | {ULTIMATE: "d12: Criticals, and some gear"},
        capitals=False,
    ),
)


def steps(state: State, character: Character) -> Iterator[CreationStep]:
    kind, form = character.details.get(TYPE, ""), character.details.get(LIFE_FORM, "")
    world, life = book_lists.world_of(kind), entry_named(state, form)
    if life and form in MOTIVES:
        lines = ("You have", life.text), ("Motives", MOTIVES[form])
        yield Briefing(form, "This comes on top of the points that you share out.", lines)
    yield from POINTS
    gifts = [each for each in book_lists.listed_in("life forms") if f"of {form.lower()}" in each.tags]
    if gifts and (form != "Kitt" or state.options[SMALL_KITT.name]):
        yield _picks(f"{form} gift", "Pick one, if you like." if form == "Kitt" else "Pick one.", gifts, 1)
    starting = [
        each for each in book_lists.listed_in(kind) if "starting" in each.tags or "starting loot" in each.tags
    ]
    if starting:
        count = int(state.options[ABILITY_PICKS.name])
        abilities = (
            e for e in book_lists.listed_in(kind) if e.kind == "ability" and not book_lists.is_mastery(e)
        )
        help = (
            house_rules.FIRST_ABILITY.mark(f"Pick {count}.")
            + " A milestone ability is as good a start as any."
        )
        yield _picks("Ability", help, abilities, count)
        yield _picks(f"{kind} loot", "Pick 1.", (each for each in starting if each.kind == "item"), 1)
    for name in dict.fromkeys(advancement.OWED[what] for each in starting for what, _ in _owes(each)):
        brought = sum(count for each in starting if each.name in character.items for _, count in _owes(each))
        yield _picks(
            name,
            "Your loot above says how many. You may leave some for later.",
            book_lists.listed_in(name),
            brought,
        )
    count = int(state.options[LOOT_PICKS.name])
    loot = [
        entry
        for each in ([world] if world else book_lists.TYPES)
        for entry in book_lists.listed_in(f"{each} loot")
    ]
    yield _picks(
        "Basic loot",
        house_rules.BASIC_LOOT.mark(f"Pick {count}.") + " Most want a weapon and some armor.",
        loot,
        count,
    )
    if world:
        known = tuple(worlds.KNOWN[world].items())
        yield Briefing(
            f"What you know of {world}", "Everyone has heard this. Let some of it touch your story.", known
        )


def budgets(character: Character) -> Iterator[Budget]:
    kind, form = character.details.get(TYPE, ""), character.details.get(LIFE_FORM, "")
    world, theirs = book_lists.world_of(kind), book_lists.world_of(form)
    fitting = ", ".join(book_lists.LIFE_FORMS.get(world, ()))
    problem = f"A {kind} is from {world}, and a {form} is not. Choose one of these life forms: {fitting}."
    yield Budget("World", world, problem if world != theirs else "")


def finish(turn: Turn, character: Character) -> None:
    """Spells that are already on the sheet are the ones that its loot brings."""
    belongings.unpack(turn, character)
    for name in character.items:
        entry = entry_named(turn.state, name)
        kinds = tags_of(entry) if entry and entry.kind == "spell" else set()
        due = [
            *(["book spell"] if "wis spell" in kinds else []),
            *(each for each in advancement.OWED if each in kinds),
        ]
        if pick := next((each for each in due if mastery.owed(turn.sheet(character), each)), None):
            advancement.pay_off(turn, character, pick, name)


def _owes(entry: Entry) -> list[tuple[str, int]]:
    owed = (each for each in every(entry.passives) if isinstance(each, Special) and each.verb == "owed")
    return [(" ".join(each.words), int(each.amount or 1)) for each in owed]


def _picks(title: str, help: str, entries: Iterable[Entry], count: int) -> Shop:
    def figures(entry: Entry) -> str:
        return "The GM judges some of this." if entry.needs_gm else ""

    def shelf(entry: Entry) -> str:
        if entry.kind != "ability":
            return ""
        return "Starting abilities" if "starting" in entry.tags else "Milestone abilities"

    wares = tuple(Ware(each.name, 1, shelf(each), figures(each), each.text) for each in entries)
    return Shop(title, help, wares, count, "")
