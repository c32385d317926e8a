"""Conditions and effects on a character."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from engine.consequence import Until
from engine.durations import MINUTE


class Tie(Struct, frozen=True, omit_defaults=True):
    """Who caused a condition, and what ends it early. The other fields are those of `ApplyCondition`."""

    by: int
    until: Until = ""
    needs: str = ""
    save: str = ""
    against: int = 0
    power: int = 0
    # Whether some who saw the condition come did not see who caused it. Only the GM is then told.
    is_unseen: bool = False

    @property
    def can_end(self) -> bool:
        return bool(self.until or self.needs or self.save)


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
    tie: Tie | None = None
    # Those of others who keep it going too, as when two casters each concentrate on it.
    earlier_ties: tuple[Tie, ...] = ()

    @property
    def ties(self) -> tuple[Tie, ...]:
        return (*self.earlier_ties, self.tie) if self.tie else ()

    def tied_by(self, ties: Sequence[Tie]) -> "Condition":
        """The last of them is the one that counts for its level and its save."""
        return replace(self, tie=ties[-1] if ties else None, earlier_ties=tuple(ties[:-1]))

    @property
    def wears_off(self) -> bool:
        return self.rounds is not None or (self.tie is not None and self.tie.can_end)
