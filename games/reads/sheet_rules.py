"""The stats and meters that the GM has added to the ruleset's."""

from msgspec import Struct

from engine.reading.consequences.writing import write_consequence
from engine.ruleset.lookup import ruleset_named
from engine.world.character import Character
from engine.world.meter import MeterRule, Threshold
from engine.world.screen import EVERY_SHEET
from engine.world.state import State


class OwnMeter(Struct, frozen=True):
    """A meter of the GM's, with each threshold's consequences as they would be typed."""

    sheet: int
    character: Character | None
    rule: MeterRule
    thresholds: list[tuple[Threshold, list[str]]]


class OwnStat(Struct, frozen=True):
    """A stat of the GM's. `start` is its value on a new sheet, or None if new sheets lack it."""

    name: str
    start: int | None
    holders: list[Character]


def own_meters(state: State) -> list[OwnMeter]:
    cast = {each.id: each for each in state.cast()}
    return [
        OwnMeter(
            sheet,
            cast.get(sheet),
            rule,
            [(each, [write_consequence(state, one) for one in each.then]) for each in rule.thresholds],
        )
        for sheet, rules in sorted(state.screen.meter_rules.items())
        if sheet == EVERY_SHEET or sheet in cast
        for rule in rules.values()
    ]


def own_stats(state: State) -> list[OwnStat]:
    cast, base = state.cast(), ruleset_named(state.ruleset).base_stats
    names = dict.fromkeys([*state.screen.stats, *(name for each in cast for name in each.stats)])
    return [
        OwnStat(name, state.screen.stats.get(name), [each for each in cast if name in each.stats])
        for name in names
        if name not in base
    ]
