"""Dice Maiden's names for the rolls of particular games, and what they stand for."""

import re
from collections.abc import Callable

# The sides of the exploding dice for each step of Earthdawn, from step 3.
_STEPS = (
    "4,6,8,10,12,6 6,8 6,8 8,10 8,10 10,12 10,12 12,12 6 6,12 8 6,12 8 8,12 10 8,20 6 6,20 8 6,20 10 6,"
    "20 10 8,20 10 10,20 12 10,20 12 8 4,20 12 8 6,20 12 8 8,20 10 10 8,20 12 10 8,20 12 10 8,20 10 8 8 6,"
    "20 10 10 8 6,20 10 10 8 8,20 10 10 10 8,20 12 10 10 8,20 20 10 8 4,20 20 10 8 6,20 20 10 8 8,"
    "20 20 10 10 8,20 20 12 10 8,20 20 10 8 6 6,20 20 10 8 8 6,20 20 10 10 8 6,20 20 10 10 10 8,"
    "20 20 10 10 10 8,20 20 12 10 10 8,20 20 10 10 8 8 4,20 20 10 10 8 8 6,20 20 10 10 8 8 8,"
    "20 20 10 10 10 8 8"
)


def _earthdawn(step: int) -> str:
    if step < 3:
        return f"1d4!-{3 - step}"
    return "+".join(f"1d{sides}!" for sides in _STEPS.split(",")[step - 3].split())


def _fourth_earthdawn(step: int) -> str:
    """From step 19, a d20 stands for each eleven steps."""
    twenties = max(step - 8, 0) // 11
    return "1d20!+" * twenties + _earthdawn(step - 11 * twenties)


def _wrath_and_glory(found: re.Match[str]) -> str:
    """A 4 or a 5 is one icon, and a 6 is two. The first die is the wrath die."""
    return f"{found[2]}d6>=4=6:2" + (f" vs {found[1]}" if found[1] else "")


_SHORTHANDS: dict[str, str | Callable[[re.Match[str]], str]] = {
    "([0-9]+)cod": r"\1d10!t8",
    "([0-9]+)cod([89])": r"\1d10ie\2t8",
    "([0-9]+)codr": r"\1d10ro<8!t8",
    "([0-9]+)wod([0-9]+)": r"\1d10!t\2f1",
    r"([0-9]+)wh([2-6])\+": r"\1d6t\2",
    "([0-9]+)yz": r"\1d6t6",
    "snm([0-9]+)": r"\1d6!t4",
    "sr([0-9]+)": r"\1d6t5",
    "sp([0-9]+)": r"\1d10!t8",
    "d6s([0-9]+)": r"\1d6+1d6!",
    "age": "2d6+1d6",
    "dndstats": "6x 4d6kh3",
    "ed([1-9]|[1-4][0-9]|50)": lambda found: _earthdawn(int(found[1])),
    "ed4e([1-9]|[1-4][0-9]|50)": lambda found: _fourth_earthdawn(int(found[1])),
    "wng (?:dn([0-9]+) )?([0-9]+)d6": _wrath_and_glory,
    # These only change how that roller prints its answer.
    "(?:s|ul|nr|dh) ([0-9]*d[0-9]+)": r"\1",
}
_PATTERNS = {re.compile(rf"{name}(?!\w)"): meaning for name, meaning in _SHORTHANDS.items()}
_SIGNED_DIE = re.compile(r"(\+)d([0-9]+|%)(?![\w!<>=])|(-)d(20|%)(?![\w!<>=])")


def spelt_out(plain: str, at: int, is_typed: bool) -> tuple[str, int] | None:
    """The notation for the shorthand that starts at `at`, and where that ends."""
    if is_typed and (found := _SIGNED_DIE.match(plain, at)):
        is_advantage, sides = bool(found[1]), found[2] or found[4]
        if sides == "%":
            # Percentile games roll under, so the better tens die is the lower.
            return f"(2d10{'kl' if is_advantage else 'kh'}1-1)*10+1d10", found.end()
        return f"2d{sides}{'kh' if is_advantage else 'kl'}1", found.end()
    for pattern, meaning in _PATTERNS.items():
        if found := pattern.match(plain, at):
            return found.expand(meaning) if isinstance(meaning, str) else meaning(found), found.end()
    return None
