"""Points and picks that a player left unspent at creation. They wait on the sheet, so nothing is lost."""

from collections.abc import Iterator

from engine.consequence import ChangeStat
from engine.names import name_key
from engine.rulesets.icrpg import advancement, belongings, creation, mastery
from engine.rulesets.icrpg.holdings import entry_named
from engine.rulesets.icrpg.terms import STAT_CAP
from engine.sheet import PointBuy, SheetChoice, Shop
from engine.turn import Turn
from engine.world.character import Character
from engine.world.state import State

# Spells are owed by the loot that brings them, and a Kitt need not be small.
_NOT_OWED = (*advancement.OWED.values(), "Kitt gift")


def _steps(state: State, character: Character) -> dict[str, PointBuy | Shop]:
    steps = (each for each in creation.steps(state, character) if isinstance(each, PointBuy | Shop))
    return {f"starting {each.title.lower()}": each for each in steps if each.title not in _NOT_OWED}


def count(turn: Turn, character: Character) -> None:
    """Of a sheet as it was sent in. One that the GM wrote has no budgets."""
    if character.member is None or turn.state.is_gm(character.member):
        return
    for pick, step in _steps(turn.state, character).items():
        if isinstance(step, PointBuy):
            left = step.points - sum(character.stats[each.name] for each in step.stats)
        else:
            left = step.funds - sum(character.items.get(each.name, 0) for each in step.wares)
        mastery.owe(turn, character, pick, left)


def picks_due(character: Character) -> list[str]:
    marks = (each.partition(":") for each in character.marks)
    return [pick for what, _, pick in marks if what == mastery.OWED and pick.startswith("starting ")]


def choices(state: State, character: Character) -> Iterator[SheetChoice]:
    for pick, step in _steps(state, character).items() if picks_due(character) else ():
        if isinstance(step, PointBuy):
            options = {f"+1 {e.label}": e.help for e in step.stats if character.stats[e.name] < STAT_CAP}
        else:
            had = {*character.traits, *map(name_key, character.items)}
            options = {each.name: each.description for each in step.wares if name_key(each.name) not in had}
        if left := mastery.owed(character, pick):
            yield SheetChoice(pick, f"Choose your {pick}", f"You have {left} left.", options, is_due=True)


def choose(turn: Turn, character: Character, pick: str, option: str) -> None:
    if entry := entry_named(turn.state, option):
        belongings.vet_gain(turn.state, character, entry.name, 1)
        belongings.learn(turn, character, entry)
    else:
        turn.do(ChangeStat(character.id, option.removeprefix("+1 ").lower(), 1))
    mastery.owe(turn, character, pick, -1)
