"""What a piece of prose was read as."""

from fractions import Fraction

from msgspec import Struct


class Reading(Struct, frozen=True):
    """`action` is a move as it is typed, or "" for something that the GM must judge.

    `words` say it in plain English. `marks` are the starts and ends of the words that it came from.
    """

    action: str = ""
    words: str = ""
    odds: Fraction | None = None
    warnings: tuple[str, ...] = ()
    marks: tuple[tuple[int, int], ...] = ()


class Readings(Struct, frozen=True):
    """One to three, best first. If `sure`, the first is a move that may be selected unasked.

    `cannot` says why the move that was most likely meant cannot be made.
    """

    readings: tuple[Reading, ...]
    sure: bool = False
    cannot: str = ""
