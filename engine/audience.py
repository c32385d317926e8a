"""Who may see a thing, and who is looking."""

from collections.abc import Iterable
from typing import Final

from msgspec import Struct

# None is everyone who may read the campaign. A tuple is those members, in order. A GM is in every audience.
Audience = tuple[int, ...] | None

EVERYONE: Final[Audience] = None
GM_ONLY: Final[Audience] = ()


class Viewer(Struct, frozen=True):
    member: int | None = None
    is_gm: bool = False
    # Once the veil is lifted, a reader also sees whatever was for none but these GMs.
    unveiled: tuple[int, ...] | None = None

    def sees(self, audience: Audience) -> bool:
        if audience is None or self.is_gm or self.member in audience:
            return True
        return self.unveiled is not None and set(audience) <= set(self.unveiled)


STRANGER: Final = Viewer()


def only(members: Iterable[int | None]) -> tuple[int, ...]:
    """These members and the GM. None, which is an NPC's player, adds nobody."""
    return tuple(sorted({member for member in members if member is not None}))


def shared(first: Audience, second: Audience) -> Audience:
    """Those who are in both audiences."""
    if first is None or second is None:
        return second if first is None else first
    return only(set(first) & set(second))


def covers(wide: Audience, narrow: Audience) -> bool:
    """Whether everyone in `narrow` is in `wide` too."""
    return shared(wide, narrow) == narrow
