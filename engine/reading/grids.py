"""A battle grid as a scenario file or a stage gives it, and back again."""

from collections.abc import Iterator
from itertools import groupby

from engine.reading.error_paths import at
from engine.refusal import Refusal
from engine.squares import name_of, squares_in
from engine.world.grid import DOOR, FLOOR, MAX_SIDE, OPEN_DOOR, ROUGH, WALL, Grid
from engine.world.limits import at_most
from engine.world.prepared import GridEntry

# In the order in which they are painted.
_PARTS = {"difficult": ROUGH, "walls": WALL, "doors": DOOR, "open_doors": OPEN_DOOR}
MAX_PAINTED = 10 * MAX_SIDE**2


def require_size(width: int, height: int) -> None:
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise Refusal(
            f"A battle map may be from 1 to {MAX_SIDE} squares each way, and this is {width} by {height}."
        )


def read_grid(entry: GridEntry) -> Grid:
    require_size(entry.width, entry.height)
    grid = Grid(
        entry.width, entry.height, FLOOR * entry.width * entry.height, entry.fog, entry.picture, entry.entry
    )
    for part, kind in _PARTS.items():
        with at(part):
            squares = []
            for square in (each for text in getattr(entry, part) for each in squares_in(text)):
                grid.require_inside(square)
                squares.append(square)
                at_most(len(squares), MAX_PAINTED, "squares")
            grid = grid.painted(squares, kind)
    return grid


def write_grid(grid: Grid) -> GridEntry:
    difficult, walls, doors, open_doors = (list(_runs(grid, kind)) for kind in _PARTS.values())
    return GridEntry(
        grid.width, grid.height, walls, difficult, doors, open_doors, grid.fog, grid.entry, grid.backdrop
    )


def _runs(grid: Grid, kind: str) -> Iterator[str]:
    for y in range(grid.height):
        for letter, run in groupby(range(grid.width), grid.ground[y * grid.width :].__getitem__):
            if letter == kind:
                first, *rest = run
                yield name_of((first, y)) + (f":{name_of((rest[-1], y))}" if rest else "")
