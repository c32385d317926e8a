"""An entry's roll, when it is plain dice against a formula: made, or told as odds."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING

from engine.dice import distribution, rolling
from engine.dice.outcome import Roll
from engine.dice.single_roll import one_roll
from engine.effects.situation import Situation
from engine.events.turn import Rolled, Target
from engine.world.entry import Use
from engine.world.state import State

if TYPE_CHECKING:
    from engine.effects.play import Play


def roll(play: Play, use: Use) -> bool:
    turn, user, purpose = play.turn, play.user, play.entry.name
    if turn.verdict is not None and user.id == turn.cause.actor:
        return turn.verdict
    if not use.roll:
        return True
    notation, modifiers = play.situation().filled_in(turn.state, use.roll), play.modifiers()
    if not use.against:
        thrown = turn.roll(user, notation, purpose, modifiers)
        play.numbers.update(total=thrown.total + sum(m.amount for m in modifiers), natural=natural(thrown))
        return True
    target = Target(against(play, use.against), use.needs)

    def is_met(rolled: Rolled) -> bool:
        return use.is_critical(natural(rolled.roll)) or (rolled.target or target).is_met(rolled.total)

    rolled = turn.test(user, notation, purpose, target, modifiers, is_met)
    if rolled is None:
        return False
    margin = abs(rolled.total - target.number)
    play.numbers.update(total=rolled.total, natural=natural(rolled.roll), margin=margin)
    if use.is_critical(natural(rolled.roll)):
        play.tags.add("critical")
    return bool(rolled.succeeded)


def against(play: Play, formula: str) -> int:
    """Dice in it are an opposed roll, which the target throws."""
    totals = _totals(play.turn.state, formula, play.situation()) or {}
    if len(totals) == 1:
        return next(iter(totals))
    numbers = {**play.user.stats, **play.situation().numbers}
    notation = Situation(play.user, play.target, numbers=numbers).filled_in(play.turn.state, formula)
    purpose = "difficulty" if play.is_ruling else f"against {play.entry.name}"
    return play.turn.roll(play.target, notation, purpose).total


def natural(thrown: Roll) -> int:
    return sum(die.value for die in thrown.dice if die.kept)


def odds(state: State, use: Use, situation: Situation) -> Fraction | None:
    if not (use.roll and use.against):
        return None
    totals, numbers = _totals(state, use.roll, situation), _totals(state, use.against, situation)
    if totals is None or numbers is None:
        return None
    bonus, flat = sum(each.amount for each in situation.user.modifiers) + situation.bonus, 0
    if use.critical_on is not None:
        # What is added to the dice is told by throwing the lowest face on each.
        expression = one_roll(situation.filled_in(state, use.roll))
        lowest = rolling.roll(expression, _Lowest(), situation.user.stats)
        flat = lowest.total - natural(lowest)
    return sum(
        (
            chance * other
            for total, chance in totals.items()
            for number, other in numbers.items()
            if use.is_critical(total - flat) or Target(number, use.needs).is_met(total + bonus)
        ),
        Fraction(0),
    )


class _Lowest:
    def face(self, sides: int) -> int:
        return 1


def _totals(state: State, formula: str, situation: Situation) -> dict[int, Fraction] | None:
    stats = situation.user.stats
    totals = distribution(one_roll(situation.filled_in(state, formula), stats), stats)
    return None if totals is None else dict(totals)
