"""Conditions and effects on a character."""

from msgspec import Struct

from engine.durations import MINUTE


class Condition(Struct, frozen=True, omit_defaults=True):
    """A condition with `rounds` left, or None until removed. A `final` one, like death, ends play."""

    name: str
    rounds: int | None = None
    modifier: int = 0
    stops: bool = False
    final: bool = False
    # A timed condition gained in mid-round starts with the next, so the order of play cannot stretch it.
    waiting: bool = False
    # The rounds in a minute when it was recorded, by which its length is told.
    minute: int = MINUTE
