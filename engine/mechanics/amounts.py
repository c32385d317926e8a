"""Amounts that may be dice."""

import re
from collections.abc import Mapping

from engine import dice
from engine.consequence import Amount
from engine.limits import within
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


def read_amount(text: str) -> Amount:
    sign, size = split_sign(text)
    if re.fullmatch(r"[0-9]{1,15}", size.strip()):
        return within(sign * int(size), "An amount")
    expression = one_roll(size)
    if expression.label:
        raise Refusal(f"“{expression.label}” is not part of an amount. Give a number or dice, such as 1d6+2.")
    if expression.notation.isdecimal():
        return within(sign * int(expression.notation), "An amount")
    return "-" * (sign < 0) + expression.notation.replace(" ", "")
