"""What a player chooses on the sheet: milestones, masteries, spells that are owed, and what is equipped."""

from collections.abc import Iterable, Iterator

from engine.consequence import ChangeItems, ChangeStat
from engine.refusal import Refusal
from engine.rulesets.icrpg import belongings, book_lists, house_rules, mastery
from engine.rulesets.icrpg.holdings import STOWED, TYPE, WRITTEN_IN, entry_named, mark_of
from engine.rulesets.icrpg.in_force import IcrpgPassives
from engine.rulesets.icrpg.terms import HERO_COIN, MASTERY, MILESTONES, STAT_CAP, STATS
from engine.sheet import SheetChoice
from engine.turn import Turn
from engine.world.character import Character
from engine.world.entry import Entry
from engine.world.state import State

MAX_ABILITIES = 5
MILESTONE, EQUIP, STOW, DROP = "milestone", "equip", "stow", "drop"
BOOK = "Book of Truths"
# What may be owed, and the list that it is picked from.
OWED = {
    "int spell": "INT spells",
    "wis spell": "WIS spells",
    "book spell": "WIS spells",
    "basic loot": "Warp Shell loot",
}
_STRONGER = {f"Ever Stronger: +1 {stat.upper()}": stat for stat in STATS}


def picks_due(character: Character) -> list[str]:
    owed = [each for each in (MASTERY, *OWED) if mastery.owed(character, each)]
    return ([MILESTONE] if character.stats[MILESTONES] > 0 else []) + owed


def choices(state: State, character: Character) -> Iterator[SheetChoice]:
    for pick in picks_due(character):
        left = character.stats[MILESTONES] if pick == MILESTONE else mastery.owed(character, pick)
        options = {each.name: each.text for each in _open_to(state, character, pick)}
        if pick == MILESTONE:
            options |= {name: "" for name, stat in _STRONGER.items() if character.stats[stat] < STAT_CAP}
        title = f"Choose {'from the ' + OWED[pick] if pick in OWED else 'a ' + pick}"
        yield SheetChoice(pick, title, f"You have {left} to choose.", options, is_due=True)
    passives = IcrpgPassives(state, character)
    bulky = [each for each in character.items if belongings.slots_of(passives, each)]
    stowed = [each for each in character.items if belongings.is_stowed(character, each)]
    ready = [each for each in bulky if each not in stowed]
    slots = slots_in_words(passives)
    yield SheetChoice(
        EQUIP,
        "Equip",
        house_rules.STACKING.mark("Only equipped loot works, and copies do not stack.") + f" {slots}",
        dict.fromkeys(stowed, ""),
    )
    yield SheetChoice(STOW, "Stow", f"What is only carried does nothing. {slots}", dict.fromkeys(ready, ""))
    loot = (each for each in character.items if each != HERO_COIN)
    yield SheetChoice(DROP, "Drop", "It is gone for good.", dict.fromkeys(loot, ""))


def slots_in_words(passives: IcrpgPassives) -> str:
    equipped, carried = (belongings.slots_used(passives, stowed=each) for each in (False, True))
    return (
        f"{equipped} of {belongings.EQUIPPED_SLOTS} slots equipped, "
        f"{carried} of {belongings.carried_slots(passives)} carried."
    )


def _open_to(state: State, character: Character, pick: str) -> Iterable[Entry]:
    """A type's starting and milestone lists are interchangeable. Masteries count towards no limit."""
    listed = book_lists.listed_in(OWED.get(pick, character.details.get(TYPE, "")))
    new = [e for e in listed if e.name not in character.items and e.name.lower() not in character.traits]
    if pick in OWED:
        return new
    known = (entry_named(state, each) for each in character.traits)
    full = sum(bool(each and _counts(each)) for each in known) >= MAX_ABILITIES
    return [e for e in new if book_lists.is_mastery(e) == (pick == MASTERY) and not (full and _counts(e))]


def _counts(entry: Entry) -> bool:
    return entry.kind == "ability" and not book_lists.is_mastery(entry)


def choose(turn: Turn, character: Character, pick: str, option: str) -> None:
    if pick in (EQUIP, STOW):
        _shift(turn, character, option, stow=pick == STOW)
    elif pick == DROP:
        turn.impose([ChangeItems(character.id, option, -character.items[option])], strict=True)
    else:
        _take(turn, character, pick, option)


def _take(turn: Turn, character: Character, pick: str, option: str) -> None:
    if entry := entry_named(turn.state, option):
        belongings.vet_gain(turn.state, character, entry.name, 1)
        belongings.learn(turn, character, entry)
    else:
        turn.do(ChangeStat(character.id, _STRONGER[option], 1))
    if pick == MILESTONE:
        turn.do(ChangeStat(character.id, MILESTONES, -1))
    else:
        pay_off(turn, character, pick, option)


def pay_off(turn: Turn, character: Character, pick: str, name: str) -> None:
    mastery.owe(turn, character, pick, -1)
    if pick == "book spell":
        turn.mark(character, mark_of(WRITTEN_IN, name), BOOK)


def _shift(turn: Turn, character: Character, item: str, *, stow: bool) -> None:
    passives = IcrpgPassives(turn.state, character)
    room = belongings.carried_slots(passives) if stow else belongings.EQUIPPED_SLOTS
    if belongings.slots_used(passives, stowed=stow) + belongings.slots_of(passives, item) > room:
        raise Refusal(f"There is no room for {item} there. {slots_in_words(passives)}")
    turn.mark(character, mark_of(STOWED, item), stow or None)
    turn.narrate(f"{character.name} {'stows' if stow else 'equips'} {item}.", character)
    belongings.settle(turn, character)
