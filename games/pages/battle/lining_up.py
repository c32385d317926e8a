"""Where tokens stand on a first map, before the GM has moved any: two sides, a walk apart."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from engine.mechanics.grid.tokens import nearest_free
from engine.squares import Square, block, name_of
from engine.world.grid import Grid
from games.rendering.board.board import Token

# Counted from 0. A phone shows both sides without scrolling.
PARTY_COLUMN, FOES_COLUMN, ROW = 1, 7, 3


def lined_up(grid: Grid, tokens: Sequence[Token]) -> Iterator[Token]:
    taken: set[Square] = set()
    for each in tokens:
        near = FOES_COLUMN if each.side == "foe" else PARTY_COLUMN, ROW
        corner = nearest_free(grid, near, each.size, taken)
        taken.update(block(corner, each.size) if corner else ())
        yield replace(each, at=name_of(corner) if corner else "")
