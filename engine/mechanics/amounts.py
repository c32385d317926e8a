"""Amounts, formulas and figures, as people type them."""

import re
from collections.abc import Mapping

from engine.consequence import Amount
from engine.dice.single_roll import one_roll, split_sign
from engine.names import figure_name, name_key
from engine.refusal import Refusal
from engine.world.limits import MAX_ON_SHEET, at_most, within

AMOUNT = r"[-+]?(?:[0-9(@]|d[0-9%(]|(?:min|max|floor|ceil)\()\S*"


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


def read_formula(text: str) -> str:
    """Reads dice and arithmetic over @stat, @target.stat, @source.stat and @scene.value."""
    expression = one_roll(with_plain_names(text))
    if expression.label:
        raise Refusal(f"“{expression.label}” is not part of a formula. A stat is written like @str.")
    return expression.notation.replace(" ", "")


def write_formula(formula: object) -> str:
    return re.sub(r"@(target|source|scene)_", r"@\1.", str(formula))


def with_plain_names(text: str) -> str:
    return re.sub(r"@(target|source|scene)\.", lambda found: f"@{found[1].lower()}_", text, flags=re.I)


def read_figures(text: str) -> dict[str, int]:
    """Reads names and numbers, as in `hp 7, Str: −1; dex = +2`, or the same a line each."""
    figures: dict[str, int] = {}
    for pair in filter(None, map(name_key, re.split(r"[,;\n]", text))):
        m = re.fullmatch(r"(.*?)[ :=]*([-+]?) ?([0-9]{1,9})", pair[:200].replace("−", "-"))
        if not (m and m[1]) or re.search(r"[0-9]{10}|[0-9][d./][0-9]", pair):
            raise Refusal(f"“{pair[:80]}” is not a name and a number, such as “hp 5”.")
        if (name := figure_name(m[1], "figure")) in figures:
            raise Refusal(f"“{name}” is given twice.")
        figures[name] = int(m[2] + m[3])
    at_most(len(figures), MAX_ON_SHEET, "figures")
    return figures


def write_figures(figures: Mapping[str, int]) -> str:
    return ", ".join(f"{name} {value}" for name, value in figures.items())


def signed(amount: Amount) -> str:
    return str(amount) if str(amount).startswith(("-", "+")) else f"+{amount}"


def compact(amount: Amount) -> str:
    return str(amount).replace(" ", "")
