"""Traits: named, lasting modifiers."""

from msgspec import Struct


class Trait(Struct, frozen=True, omit_defaults=True):
    """A named modifier. One that is not `always` on counts only when the GM applies it."""

    name: str
    modifier: int = 0
    always: bool = True
