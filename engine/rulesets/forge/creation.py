"""Making an icon: a genotype's template, points to move about within it, and a first round of shopping."""

from collections.abc import Iterator

from engine.consequence import ChangeItems, ChangeMoney, SetDetail
from engine.effects.rules import rules_of
from engine.rulesets.forge import description, gear, house_rules, pools, tongues
from engine.rulesets.forge.genotypes import CLOTHES, GENOTYPE, GENOTYPES, OUTFITS, Genotype, genotype_of
from engine.rulesets.forge.skills import (
    ATTRIBUTES,
    COMMON,
    POWERS,
    TOP_LEVEL,
    label,
    level,
    limit_broken,
    skill_named,
    skills_of,
)
from engine.rulesets.forge.spending import INFLUENCE, IP
from engine.sheet import Briefing, Budget, CreationStep, PointBuy, SheetField, Shop, Stat, Ware
from engine.turn import Turn
from engine.world.character import Character
from engine.world.entry import Entry
from engine.world.state import State

AVERAGE, OWN_TIERS = 15, 12
ROLLED = "starting credits"
BASE_STATS = dict.fromkeys(ATTRIBUTES, AVERAGE) | {INFLUENCE: 0, IP: 0}
FIELDS = (
    SheetField(GENOTYPE, "text", "Genotype", choices=tuple(GENOTYPES), default="Human", leads=True),
    tongues.FIELD,
    SheetField(CLOTHES, "text", "Clothes", "Where the kit has both.", choices=OUTFITS),
    *description.FIELDS,
)
_AS_PRINTED = house_rules.POINTS.mark("As they stand they are the book's, and you may move points about.")


def steps(state: State, character: Character) -> Iterator[CreationStep]:
    """With no genotype, which only the GM may choose, every family of powers is on offer."""
    genotype = genotype_of(character)
    if genotype:
        yield _briefing(state, character.details[GENOTYPE], genotype)
    families = ({genotype.family: POWERS[genotype.family]} if genotype else POWERS) | COMMON
    families["language"] = {"language": "ms", tongues.native_tier(character): "ms"} | COMMON["language"]
    yield PointBuy(
        "Attributes",
        f"{_AS_PRINTED} Each is from 1 to {TOP_LEVEL}.",
        tuple(Stat(name, label(name), text.split()[1], text.split()[0]) for name, text in ATTRIBUTES.items()),
        sum(genotype.attributes) if genotype else 0,
        {value: value for value in range(1, TOP_LEVEL + 1)},
    )
    yield PointBuy(
        "Skills",
        f"{_AS_PRINTED} A row begins with its Broad tier, which the Narrowed ones beside it may not pass. "
        "Your target is the tiers added up, plus the attribute shown.",
        tuple(
            Stat(name, label(name).removeprefix("Speak "), label(attribute), label(broad))
            for broad, family in families.items()
            for name, attribute in family.items()
        ),
        sum(genotype.levels.values()) if genotype else 0,
        {value: value for value in range(TOP_LEVEL + 1)},
        OWN_TIERS,
        "A tongue (“Speak Czech”), a Narrowed tier (“Etiquette: Gangs”) or a Specific one (“Melee: Knife”).",
    )
    yield tongues.briefing(character, genotype)
    dice, worth = genotype.credits if genotype else (0, 0)
    yield Shop(
        "Shop",
        f"Your kit is free. Your {dice}d10 × {worth} credits are rolled as you join. "
        + house_rules.CREDITS.mark("Here you may spend the least that they can come to.")
        + " Spend the rest in play, with “buy”.",
        tuple(
            _ware(each)
            for each in gear.catalogue().values()
            if not genotype or each.figures["cost"] <= dice * worth
        ),
        dice * worth,
        "credits",
    )


def budgets(state: State, character: Character) -> Iterator[Budget]:
    genotype = genotype_of(character)
    if genotype is None:
        return
    problems = [
        limit_broken(character, s, level(character, s.name), genotype.family) for s in skills_of(character)
    ]
    problems += [
        f"“{label(name)}” is no skill. A tier of your own is named like “Melee: Knife”."
        for name in character.stats
        if not (name in BASE_STATS or name in state.screen.stats or skill_named(name))
    ]
    if any(problems):
        yield Budget("Tiers", "out of step", " ".join(filter(None, problems)))
    yield from (Budget(pool.title(), str(pools.maximum(character, pool))) for pool in pools.SUMS)
    yield Budget("Speed", str(pools.speed(character)))
    yield Budget("Carry", f"{pools.max_carry(character)} lb")
    yield Budget("Press", f"{pools.max_press(character)} lb")
    yield from description.budgets(character, genotype)


def outfit(turn: Turn, character: Character) -> None:
    """Gives the genotype's kit, and its credits less what was bought."""
    pools.note_sums(turn, character)
    genotype = genotype_of(character)
    if genotype is None:
        return
    entries, (dice, worth) = gear.catalogue().values(), genotype.credits
    bill = sum(each.figures["cost"] * character.items.get(each.name, 0) for each in entries)
    for item in genotype.kit_of(character):
        turn.do(ChangeItems(character.id, item))
    for name, text in description.from_the_table(character, genotype).items():
        turn.do(SetDetail(character.id, name, text))
    if turn.has_dice:
        rolled = turn.roll(character, f"{dice}d10*{worth}", "credits").total
        turn.do(ChangeMoney(character.id, max(rolled - bill, 0)))
        spent = f", of which {bill:,} went on gear" if bill else ""
        turn.mark(character, ROLLED, f"rolled {rolled // worth} on {dice}d10, × {worth} = {rolled:,}{spent}")


def _briefing(state: State, name: str, genotype: Genotype) -> Briefing:
    powers = [rules_of(state).entries(state).get(each) for each in POWERS[genotype.family]]
    kit = ", ".join(each.replace(" | ", " or ").removesuffix(" or ") for each in genotype.kit)
    lines = [(each.name, each.text) for each in powers if each]
    if genotype.misprint:
        lines.append(("In the book", house_rules.MISPRINTS.mark(genotype.misprint)))
    about = (("History", genotype.history), *lines, ("Kit", kit), *description.tables(genotype))
    return Briefing(name, genotype.text, about)


def _ware(entry: Entry) -> Ware:
    figures = [f"×{entry.figures[gear.MULTIPLIER]}"] if gear.MULTIPLIER in entry.figures else []
    if gear.DURABILITY in entry.figures:
        figures.append(f"stops {entry.figures[gear.DURABILITY]} on the {', '.join(entry.tags[1:])}")
    figures += [f"+{each.amount} {label(each.when[0])}" for each in entry.passives]
    return Ware(entry.name, entry.figures["cost"], entry.tags[0].title(), " · ".join(figures), entry.text)
