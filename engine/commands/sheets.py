"""The GM's own stats and meters, on one sheet or on all."""

from msgspec import Struct
from msgspec.structs import replace

from engine.audience import GM_ONLY
from engine.commands.command import gm_turn
from engine.events import Fact
from engine.events.screen import MeterRuleSet, StartingStatSet
from engine.events.sheet import MeterSet, StatSet
from engine.limits import MAX_CONSEQUENCES, MAX_ON_SHEET, MAX_STEPS, at_most, within
from engine.mechanics import meters, sheets
from engine.names import did_you_mean, figure_key, figure_name, name_key, tidy_name
from engine.own_rules import formulas
from engine.refusal import Refusal
from engine.state import Character, State
from engine.turn import Turn
from engine.world.meter import MeterRule
from engine.world.screen import EVERY_SHEET


class DefineMeter(Struct, frozen=True):
    """With no character, for every sheet now and to come that has no rule of its own. Values are kept."""

    by: int | None
    rule: MeterRule
    character: int | None = None

    def decide(self, state: State) -> list[Fact]:
        turn = gm_turn(state, self.by, "define a meter")
        rule, sheet = _tidy(self.rule), EVERY_SHEET if self.character is None else self.character
        at_most(len({*state.screen.meter_rules.get(sheet, ()), rule.name}), MAX_ON_SHEET, "meters")
        covered = [(each, meters.rule_for(turn, each, rule.name)) for each in _sheets(state, self.character)]
        turn.record(MeterRuleSet(sheet, rule.name, rule), GM_ONLY)
        for character, old_rule in covered:
            if meters.rule_for(turn, character, rule.name) is rule:
                _release(turn, character, old_rule, keeping=rule)
                old = character.meters.get(rule.name)
                meter = replace(rule.fresh(), value=min(old.value, rule.maximum)) if old else rule.fresh()
                turn.record(MeterSet(character.id, rule.name, meter), character.audience)
                meters.hold_conditions(turn, character, rule)
                formulas.refresh(turn, character)
        return turn.facts


class RemoveMeter(Struct, frozen=True):
    by: int | None
    name: str
    character: int | None = None

    def decide(self, state: State) -> list[Fact]:
        turn = gm_turn(state, self.by, "remove a meter")
        name, covered = figure_key(self.name), _sheets(state, self.character)
        if self.character is None:
            formulas.require_unused(state, f"max {name}")
        for character in covered:
            if any(rule.name == name for rule in turn.ruleset.meters(state, character)):
                raise Refusal(f"The meter {name} is part of this game's rules, so it stays.")
            if name in character.meters:
                _release(turn, character, meters.rule_for(turn, character, name))
                turn.record(MeterSet(character.id, name, None), character.audience)
        for sheet, rules in state.screen.meter_rules.items():
            if name in rules and self.character in (None, sheet):
                turn.record(MeterRuleSet(sheet, name, None), GM_ONLY)
        if not turn.facts:
            known = [meter for each in covered for meter in each.meters]
            raise Refusal(f"There is no meter “{self.name}”.{did_you_mean(name, known)}")
        return turn.facts


class DefineStat(Struct, frozen=True):
    """With no character, every sheet now and to come gets the stat, unless it has it already."""

    by: int | None
    name: str
    value: int = 0
    character: int | None = None

    def decide(self, state: State) -> list[Fact]:
        turn = gm_turn(state, self.by, "define a stat")
        name = figure_name(self.name, "stat")
        if self.character is None:
            at_most(len({*state.screen.stats, name}), MAX_ON_SHEET, "stats")
            turn.record(StartingStatSet(name, within(self.value, f"The stat {name}")), GM_ONLY)
        for character in _sheets(state, self.character):
            if self.character is not None or name not in character.stats:
                sheets.set_stat(turn, character, name, self.value)
        return turn.facts


class RemoveStat(Struct, frozen=True):
    by: int | None
    name: str
    character: int | None = None

    def decide(self, state: State) -> list[Fact]:
        turn = gm_turn(state, self.by, "remove a stat")
        name, covered = figure_key(self.name), _sheets(state, self.character)
        if name in turn.ruleset.base_stats:
            raise Refusal(f"The stat {name} is part of this game's rules, so it stays.")
        if self.character is None:
            formulas.require_unused(state, name)
        if self.character is None and name in state.screen.stats:
            turn.record(StartingStatSet(name, None), GM_ONLY)
        for character in covered:
            if name in character.stats:
                turn.record(StatSet(character.id, name, None), character.audience)
        if not turn.facts:
            known = [stat for each in covered for stat in each.stats]
            raise Refusal(f"There is no stat “{self.name}”.{did_you_mean(name, known)}")
        return turn.facts


def _sheets(state: State, character: int | None) -> list[Character]:
    return state.cast() if character is None else [state.character(character)]


def _release(
    turn: Turn, character: Character, rule: MeterRule | None, keeping: MeterRule | None = None
) -> None:
    """Lifts the conditions that a rule was holding, since nothing else ever would."""
    meter = character.meters.get(rule.name) if rule else None
    if rule is None or meter is None:
        return
    still = keeping.thresholds if keeping else ()
    kept = {each.condition for each in still if keeping and each.is_met(min(meter.value, keeping.maximum))}
    for threshold in rule.thresholds:
        if threshold.condition not in kept and threshold.is_met(meter.value):
            turn.lift(character, threshold.condition)


def _tidy(rule: MeterRule) -> MeterRule:
    within(rule.maximum, "A meter's maximum", 1)
    within(rule.start or 0, "A meter's starting value", 0, rule.maximum)
    at_most(len(rule.thresholds), MAX_STEPS, "thresholds")
    if rule.regeneration:
        within(rule.regeneration.period, "The rounds between regenerations", 1)
        if not within(rule.regeneration.amount, "The amount regenerated"):
            rule = replace(rule, regeneration=None)
    for threshold in rule.thresholds:
        within(threshold.at, "A threshold", 0)
        at_most(len(threshold.then), MAX_CONSEQUENCES, "consequences")
    thresholds = tuple(
        replace(each, condition=each.condition and name_key(tidy_name(each.condition, "condition")))
        for each in rule.thresholds
    )
    return replace(rule, name=figure_name(rule.name, "meter"), thresholds=thresholds)
