"""A finished roll, as the event log stores it. Field names and defaults are part of the stored format."""

import msgspec


class Die(msgspec.Struct, frozen=True, omit_defaults=True):
    """One face drawn. A Fate die is stored as the d3 that it was drawn as."""

    sides: int
    face: int
    kept: bool = True
    fate: bool = False
    rerolled: bool = False
    """Thrown again: it is not kept, and the next die replaces it."""
    exploded: bool = False
    """It earned the next die."""
    success: bool | None = None
    """Whether it met the target. None unless it was kept in a roll that counts successes."""

    @property
    def value(self) -> int:
        return self.face - 2 if self.fate else self.face

    @property
    def shown(self) -> str:
        """The face as a player would see it on the table."""
        return "−0+"[self.face - 1] if self.fate else str(self.face)


class Modifier(msgspec.Struct, frozen=True, omit_defaults=True):
    """A named number that went into a roll."""

    name: str
    amount: int


class Roll(msgspec.Struct, frozen=True, omit_defaults=True):
    """The dice are in the order drawn, so that a verifier can draw them again from the address."""

    notation: str
    dice: tuple[Die, ...]
    total: int
    modifiers: tuple[Modifier, ...] = ()
