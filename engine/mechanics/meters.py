"""Changing a meter, its thresholds and its regeneration."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.events.sheet import MeterChanged, MeterRested, MeterSet
from engine.names import name_key
from engine.turn import Turn
from engine.world.character import Character
from engine.world.limits import within
from engine.world.meter import Meter, MeterRule, Regeneration
from engine.world.screen import EVERY_SHEET

# Usable in a regeneration's `only_if` and `unless`, though it is on no sheet.
IN_COMBAT = "in combat"


def rule_for(turn: Turn, character: Character, name: str) -> MeterRule | None:
    """The GM's rule for this sheet, or for every sheet, or else the ruleset's."""
    rules = turn.state.screen.meter_rules
    return (
        rules.get(character.id, {}).get(name)
        or rules.get(EVERY_SHEET, {}).get(name)
        or next((rule for rule in turn.ruleset.meters(turn.state, character) if rule.name == name), None)
    )


def change(turn: Turn, character: Character, meter: Meter, amount: int) -> None:
    rule = rule_for(turn, character, meter.name)
    changed = replace(meter, value=min(max(meter.value + amount, rule.minimum if rule else 0), meter.maximum))
    if rule and rule.regeneration and amount * rule.regeneration.amount < 0:
        changed = replace(changed, rested=-1 if character.scene in turn.unrested else 0)
    excess = meter.value + amount - changed.value
    turn.record(MeterChanged(character.id, amount, changed, excess), character.audience)
    _cross_thresholds(turn, character, meter, changed)


def set_maximum(turn: Turn, character: Character, meter: Meter, maximum: int) -> None:
    changed = replace(meter, maximum=within(maximum, "A maximum", 1), value=min(meter.value, maximum))
    turn.record(MeterSet(character.id, meter.name, changed), character.audience)
    _cross_thresholds(turn, character, meter, changed)


def stretch(turn: Turn, character: Character, meter: Meter, amount: int) -> None:
    """Moves the maximum, and the value by as much."""
    rule, maximum = rule_for(turn, character, meter.name), max(within(meter.maximum + amount, "A maximum"), 1)
    value = min(max(meter.value + amount, rule.minimum if rule else 0), maximum)
    changed = replace(meter, value=value, maximum=maximum)
    with turn.marked(override=turn.cause.override):
        turn.record(MeterSet(character.id, meter.name, changed), character.audience)
    _cross_thresholds(turn, character, meter, changed)


def hold_conditions(turn: Turn, character: Character, rule: MeterRule, before: int | None = None) -> None:
    """Applies the conditions of thresholds that are newly met, and lifts those of ones no longer met."""
    value = turn.pool(character, rule.name).value
    for name in dict.fromkeys(each.condition for each in rule.thresholds if each.condition):
        own = [each for each in rule.thresholds if each.condition == name]
        met = any(each.is_met(value) for each in own)
        was_met = before is not None and any(each.is_met(before) for each in own)
        if met and not was_met and not turn.sheet(character).has(name):
            turn.apply(character, name)
        elif was_met and not met:
            turn.lift(character, name)


def _cross_thresholds(turn: Turn, character: Character, before: Meter, after: Meter) -> None:
    if rule := rule_for(turn, character, after.name):
        with turn.aside(f"meter:{character.id}:{after.name}", character.id, character.audience):
            hold_conditions(turn, character, rule, before.value)
            for threshold in rule.thresholds:
                if threshold.is_met(after.value) and not threshold.is_met(before.value):
                    for consequence in threshold.then:
                        turn.do(consequence)
    turn.ruleset.meter_changed(turn, turn.sheet(character), before, after)


def regenerate(turn: Turn, character: Character, rounds: int = 1) -> None:
    """Regenerates the character's meters. Several rounds at once must be within its `calm_rounds`."""
    for name in character.meters:
        rule = rule_for(turn, character, name)
        if rule and rule.regeneration and not turn.sheet(character).is_out:
            _regenerate(turn, turn.sheet(character), turn.pool(character, name), rule.regeneration, rounds)


def calm_rounds(turn: Turn, character: Character) -> Iterator[int]:
    """Yields, for each regenerating meter, the rounds until it leaves or meets a limit or a threshold."""
    for meter in () if character.is_out else character.meters.values():
        rule = rule_for(turn, character, meter.name)
        pace = rule.regeneration if rule else None
        if not (rule and pace and pace.amount) or _is_done(meter, pace) or _is_held(turn, character, pace):
            continue
        # Each is the lowest value of a stretch in which nothing changes but the number.
        edges = [1, meter.maximum, *(each.at + (not each.rising) for each in rule.thresholds)]
        if pace.amount > 0:
            room = min(each for each in edges if each > meter.value) - 1 - meter.value
        elif turn.ruleset.answers_each_loss(turn.state, character, meter.name):
            room = 0
        else:
            room = meter.value - max(each for each in edges if each <= meter.value)
        yield room // abs(pace.amount) * pace.period + pace.period - 1 - min(meter.rested, pace.period - 1)


def _is_done(meter: Meter, rule: Regeneration) -> bool:
    return meter.is_full if rule.amount > 0 else meter.value <= 0


def _is_held(turn: Turn, character: Character, rule: Regeneration) -> bool:
    def holds(condition: str) -> bool:
        if name_key(condition) == IN_COMBAT:
            return turn.ruleset.in_combat(turn.state, character)
        return character.has(condition)

    return bool((rule.only_if and not holds(rule.only_if)) or (rule.unless and holds(rule.unless)))


def _regenerate(turn: Turn, character: Character, meter: Meter, rule: Regeneration, rounds: int) -> None:
    if _is_done(meter, rule):
        rested = 0
    elif _is_held(turn, character, rule):
        rested = min(max(meter.rested, 0), rule.period - 1)
    else:
        rested = min(meter.rested, rule.period - 1) + rounds
    times, rested = divmod(rested, rule.period)
    if rested != meter.rested:
        turn.record(MeterRested(character.id, meter.name, rested), character.audience)
    if times:
        turn.change(character, meter.name, rule.amount * times)
