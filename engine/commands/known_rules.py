"""What a player's fork gets of the GM's stats and meters: as much of each rule as play has shown."""

from collections.abc import Set

from msgspec.structs import replace

from engine.mechanics.meters import IN_COMBAT
from engine.names import name_key
from engine.ruleset.lookup import ruleset_named
from engine.world.meter import MeterRule
from engine.world.screen import EVERY_SHEET, Screen
from engine.world.state import State


def with_known_rules(seen: State, screen: Screen, conditions_met: Set[str]) -> State:
    """Adds the known stats and meter rules to the player's view `seen`.

    `conditions_met` are those that the player has ever seen on a sheet.
    """
    known = {
        IN_COMBAT,
        *conditions_met,
        *(each.name for each in ruleset_named(seen.ruleset).conditions),
        *(name for each in seen.characters.values() for name in each.conditions),
    }
    meter_rules = {
        sheet: {name: _as_known(rule, known) for name, rule in rules.items()}
        for sheet, rules in screen.meter_rules.items()
        if sheet == EVERY_SHEET or sheet in seen.characters
    }
    return replace(seen, screen=Screen(meter_rules=meter_rules, stats=screen.stats))


def _as_known(rule: MeterRule, conditions: Set[str]) -> MeterRule:
    """Returns the rule without its thresholds' consequences, or any part that names an unknown condition."""
    pace = rule.regeneration
    if pace and any(name and name_key(name) not in conditions for name in (pace.only_if, pace.unless)):
        pace = None
    thresholds = tuple(replace(each, then=()) for each in rule.thresholds if each.condition in conditions)
    return replace(rule, regeneration=pace, thresholds=thresholds)
