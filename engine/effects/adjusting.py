"""Keeps stats and maximums as passives such as `ac +2` have them. The values are stored, so replay is plain.

A mark on the sheet says how far each figure has been moved, so that it goes back when the passive ends.
"""

from collections.abc import Collection, Iterator
from contextlib import suppress

from msgspec.structs import replace

from engine.dice.limits import DiceError
from engine.effects.holdings import holdings, listed, shape_taken
from engine.effects.limited_uses import meter_of
from engine.effects.passives import Passives, cost_of
from engine.effects.situation import Situation
from engine.effects.standing import FIGURE
from engine.events.sheet import MeterSet, StatSet
from engine.mechanics import formulas, meters
from engine.mechanics.formulas import ADJUSTED, adjustment, follow_stat
from engine.names import figure_key
from engine.refusal import Refusal
from engine.turn import Turn
from engine.turn.work import spend
from engine.world.character import Character
from engine.world.limits import MAX_FIGURE, MAX_ON_SHEET
from engine.world.meter import Meter
from engine.world.state import State

SETS, ADDS, AT_LEAST, AT_MOST, PERCENT = "=", "+", "at least", "at most", "%"
# How a shape that is taken sets a stat, whatever else does.
BY_SHAPE = "shape"
MAXIMUM = "max "
# Opens the name of the mark that holds how far a number given by hand is from what the passives set.
BY_HAND = "by hand "
# One figure may read another, and so each pass can settle one more.
MOST_PASSES = 5

# For each way of changing a figure, the numbers that passives give.
Lines = dict[str, list[int]]


def adjust(turn: Turn, character: Character, given: Collection[str] = ()) -> None:
    """Brings the figures up to date. Those `given` were just set by hand, and so stand as they are."""
    for number in range(1, MOST_PASSES + 1):
        before, sheet = len(turn.facts), turn.sheet(character)
        wanted = _wanted(turn.state, sheet)
        moved = (name.removeprefix(ADJUSTED) for name in sheet.marks if name.startswith(ADJUSTED))
        labels = dict.fromkeys([*wanted, *moved])
        _settle_each(turn, sheet, [e for e in labels if not e.startswith(MAXIMUM)], wanted, given)
        # A meter would gain or lose by each passing maximum, so it waits until the stats stand still.
        if len(turn.facts) == before or number == MOST_PASSES:
            # A shape leaves the sheet's own meters as they are.
            kept = {MAXIMUM + name for name in sheet.meters} if shape_taken(turn.state, sheet) else set()
            sizes = [each for each in labels if each.startswith(MAXIMUM) and each not in kept]
            _settle_each(turn, sheet, sizes, wanted, given)
        if len(turn.facts) == before:
            return
        with turn.marked(override=False):
            formulas.refresh(turn, sheet)


def _settle_each(
    turn: Turn, sheet: Character, labels: list[str], wanted: dict[str, Lines], given: Collection[str]
) -> None:
    with turn.marked(override=False):
        for label in labels:
            is_given = label.removeprefix(MAXIMUM) in given
            _settle(turn, turn.sheet(sheet), label, wanted.get(label, {}), is_given=is_given)


def _wanted(state: State, character: Character) -> dict[str, Lines]:
    wanted: dict[str, Lines] = {}
    for label, how, number in _lines(state, character):
        wanted.setdefault(label, {}).setdefault(how, []).append(number)
    return wanted


def _lines(state: State, character: Character) -> Iterator[tuple[str, str, int]]:
    """A line that reads what is not on the sheet is passed over."""
    passives = Passives(state, character)
    for each in passives.find(FIGURE):
        label, how = each.rule.words
        spend(cost_of(each))
        with suppress(Refusal, DiceError):
            yield label, how, passives.as_seen_by(each, None).worked_out(state, each.rule.amount or 0)
    if shape := shape_taken(state, character):
        kept = {figure_key(name) for each in passives.find("keeps") for name in listed(each.rule)}
        kept.update(character.meters)
        yield from ((name, BY_SHAPE, n) for name, n in shape.figures.items() if name not in kept)
    for entry in holdings(state, character).entries.values():
        if entry.limit is not None:
            with suppress(Refusal, DiceError):
                yield MAXIMUM + meter_of(entry), SETS, Situation(character).worked_out(state, entry.limit)


def _settle(turn: Turn, sheet: Character, label: str, lines: Lines, *, is_given: bool) -> None:
    name = label.removeprefix(MAXIMUM)
    now = (
        sheet.stats.get(name, 0)
        if name == label
        else sheet.meters[name].maximum
        if name in sheet.meters
        else 0
    )
    added, own = sum(lines.get(ADDS, ())), now - adjustment(sheet, label)
    if is_given and SETS in lines:
        turn.mark(sheet, BY_HAND + label, now - added - max(lines[SETS]) or None)
    elif is_given:
        own = now - added
    by_hand = int(turn.sheet(sheet).marks.get(BY_HAND + label, 0))
    base = max(lines[SETS]) + by_hand if SETS in lines else own
    value = lines.get(BY_SHAPE, [base])[0] + added
    for share in set(lines.get(PERCENT, ())):
        value = value * share // 100
    value = min([max([value, -MAX_FIGURE, *lines.get(AT_LEAST, ())]), MAX_FIGURE, *lines.get(AT_MOST, ())])
    if name != label:
        # Only a meter that passives brought is taken away again.
        value = max(value, 1 if own > 0 else 0)
    if value != now and name != label:
        _resize(turn, sheet, name, value)
    elif value != now and (name in sheet.stats or len(sheet.stats) < MAX_ON_SHEET):
        turn.record(StatSet(sheet.id, name, value), sheet.audience)
        follow_stat(turn, sheet, name)
    turn.mark(sheet, ADJUSTED + label, value - own or None)


def _resize(turn: Turn, sheet: Character, name: str, maximum: int) -> None:
    """A meter that starts full gains what its maximum gains."""
    rule, old = meters.rule_for(turn, sheet, name), sheet.meters.get(name)
    if old is None and len(sheet.meters) >= MAX_ON_SHEET:
        return
    start = rule.start if rule else None
    old = old or Meter(name, start or 0, 0)
    gain = max(maximum - old.maximum, 0) if start is None and (old.value or not old.maximum) else 0
    meter = replace(old, value=min(old.value + gain, maximum), maximum=maximum)
    turn.record(MeterSet(sheet.id, name, meter if maximum else None), sheet.audience)
