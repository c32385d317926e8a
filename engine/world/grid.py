"""A room's battle grid, and the chart of it that a group of players has seen."""

from collections.abc import Iterable
from hashlib import sha256

from msgspec import Struct
from msgspec.structs import replace

from engine.refusal import Refusal
from engine.squares import Square, name_of
from engine.world.audience import Audience

FLOOR, WALL, ROUGH, DOOR, OPEN_DOOR, UNSEEN = ".", "#", "~", "+", "/", "?"
# Of a true grid. Only a chart has squares that are unseen.
KINDS = FLOOR + WALL + ROUGH + DOOR + OPEN_DOOR
MAX_SIDE = 100


class Backdrop(Struct, frozen=True, omit_defaults=True):
    """An uploaded picture under a grid. The corner of A1 is at `left` and `top`, counted in its pixels."""

    picture: str
    square: float
    left: float = 0
    top: float = 0

    def charted(self) -> "Backdrop":
        """As a chart holds it. A picture's key opens all of it, so players get only a digest of that."""
        return replace(self, picture=sha256(self.picture.encode()).hexdigest()[:32])


class Grid(Struct, frozen=True, omit_defaults=True):
    """`ground` has a letter for each square, row by row. With `fog`, players see only what is in sight."""

    width: int
    height: int
    ground: str
    fog: bool = False
    backdrop: Backdrop | None = None
    # The square near which the party comes in.
    entry: str = ""

    def __contains__(self, square: Square) -> bool:
        return 0 <= square[0] < self.width and 0 <= square[1] < self.height

    @property
    def last_square(self) -> str:
        return name_of((self.width - 1, self.height - 1))

    def require_inside(self, square: Square) -> None:
        if square not in self:
            raise Refusal(f"{name_of(square)} is off the map, which goes from A1 to {self.last_square}.")

    def at(self, square: Square) -> str:
        """Beyond the edge is wall."""
        return self.ground[square[1] * self.width + square[0]] if square in self else WALL

    def painted(self, squares: Iterable[Square], kind: str) -> "Grid":
        ground = list(self.ground)
        for x, y in squares:
            ground[y * self.width + x] = kind
        return replace(self, ground="".join(ground))


class Chart(Struct, frozen=True, omit_defaults=True):
    """A room's grid as the characters who are in it know it. What one of them has seen, all of them know."""

    room: int
    grid: Grid
    of: tuple[int, ...]
    audience: Audience
