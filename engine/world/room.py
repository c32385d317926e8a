"""Rooms, and the doors between them."""

from typing import Literal

from msgspec import Struct

from engine.consequence import Consequence
from engine.world.audience import GM_ONLY, Audience

RoomKind = Literal["hub", "spoke", "subroom"]
Range = Literal["close", "medium", "long", "extreme"]


class Room(Struct, frozen=True, omit_defaults=True):
    """A room. Characters know it once they have seen a door to it, and explore it by going in."""

    id: int
    name: str
    kind: RoomKind = "hub"
    range: Range = "close"
    open: bool = False
    x: int | None = None
    y: int | None = None
    known_by: tuple[int, ...] = ()
    explored_by: tuple[int, ...] = ()
    audience: Audience = GM_ONLY
    cleared: bool = False


class RoomSecrets(Struct, frozen=True, omit_defaults=True):
    """What a room hides. Each part comes out once. Until `true_name` does, the room has a plain name."""

    true_name: str = ""
    # What a search turns up, with the searcher as "self".
    found: tuple[Consequence, ...] = ()
    on_clear: tuple[Consequence, ...] = ()


class Door(Struct, frozen=True, omit_defaults=True):
    id: int
    rooms: tuple[int, int]
    locked: bool = False
    secret: bool = False
    known_by: tuple[int, ...] = ()
    audience: Audience = GM_ONLY

    def beyond(self, room: int) -> int:
        return self.rooms[1] if room == self.rooms[0] else self.rooms[0]
