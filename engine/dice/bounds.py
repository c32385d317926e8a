"""Refuse arithmetic that some faces could break, before any face is drawn."""

from collections.abc import Mapping

from engine.dice.limits import MAX_EXTRA_DICE, MAX_MAGNITUDE, DiceError
from engine.dice.terms import OPERATIONS, Arithmetic, Dice, Negative, Number, Stat, Term, leaves


def bounds(term: Term, stats: Mapping[str, int]) -> tuple[int, int] | None:
    """A low and a high that the term never passes, or None if it reads a stat that isn't given."""
    span: tuple[int, int] | None
    match term:
        case Number():
            span = term.value, term.value
        case Stat():
            span = (stats[term.name], stats[term.name]) if term.name in stats else None
        case Dice():
            most = term.count + (MAX_EXTRA_DICE if term.explode else 0)
            span = (-most, most) if term.fate else (0, most * (1 if term.target else term.sides))
        case Negative():
            inner = bounds(term.term, stats)
            span = inner and (-inner[1], -inner[0])
        case Arithmetic():
            span = _combined(term, bounds(term.left, stats), bounds(term.right, stats))
    if span and max(-span[0], span[1]) > MAX_MAGNITUDE:
        raise DiceError(f"That roll could go past {MAX_MAGNITUDE:,}. Use smaller numbers.")
    return span


def _combined(
    term: Arithmetic, left: tuple[int, int] | None, right: tuple[int, int] | None
) -> tuple[int, int] | None:
    if term.sign == "/":
        if any(isinstance(leaf, Dice) for leaf in leaves(term.right)):
            raise DiceError("A roll can't be divided by dice. Divide by a number or a stat, as in 2d6/2.")
        if right == (0, 0):
            raise DiceError(f"“{term}” divides by zero. Divide by something else.")
    if left is None or right is None:
        return None
    corners = [OPERATIONS[term.sign](a, b) for a in left for b in right]
    return min(corners), max(corners)
