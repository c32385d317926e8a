"""Amounts that may be dice."""

import re

from engine.consequence import Amount
from engine.dice.single_roll import one_roll, split_sign
from engine.refusal import Refusal
from engine.world.limits import within


def read_amount(text: str) -> Amount:
    sign, size = split_sign(text)
    if re.fullmatch(r"[0-9]{1,15}", size.strip()):
        return within(sign * int(size), "An amount")
    expression = one_roll(size)
    if expression.label:
        raise Refusal(f"“{expression.label}” is not part of an amount. Give a number or dice, such as 1d6+2.")
    if expression.notation.isdecimal():
        return within(sign * int(expression.notation), "An amount")
    return ("-" if sign < 0 else "") + expression.notation.replace(" ", "")
