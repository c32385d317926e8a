"""Reads notation that must be one roll, with perhaps a sign before it."""

from collections.abc import Mapping

from engine import dice
from engine.refusal import Refusal


def split_sign(amount: str) -> tuple[int, str]:
    amount = amount.strip()
    return (-1, amount[1:]) if amount.startswith(("-", "−", "–")) else (1, amount.removeprefix("+"))


def one_roll(notation: str, stats: Mapping[str, int] | None = None) -> dice.Expression:
    """Without `stats`, the sheet that it will read is not known yet, and is not checked."""
    try:
        expression, *more = dice.parse(notation)
        if stats is not None:
            dice.check(expression, stats)
    except dice.DiceError as error:
        raise Refusal(str(error)) from error
    if more:
        raise Refusal("Give one roll here, such as 2d6+1, not a list.")
    return expression
