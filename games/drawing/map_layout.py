"""Lays known rooms out on a grid. It reads only their names, doors and given places."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from games.reads.places import KnownRoom

Cell = tuple[int, int]
# A map this many rooms wide still fits a phone.
NARROW = 3


class _Node(NamedTuple):
    """All that the layout reads of a room."""

    room: int
    given: Cell | None
    ways: tuple[int, ...]


def lay_out(rooms: Sequence[KnownRoom]) -> Mapping[int, Cell]:
    """Returns each room's cell. Empty rows and columns are closed up, so no gap marks a hidden room."""
    return _laid_out(tuple(map(_node, rooms)))


def _node(known: KnownRoom) -> _Node:
    room = known.room
    given = None if room.x is None or room.y is None else (room.x, room.y)
    return _Node(room.id, given, tuple(way.to.id for way in known.ways))


# Every page of a thread draws the map, and its shape seldom changes.
@lru_cache(maxsize=512)
def _laid_out(rooms: tuple[_Node, ...]) -> Mapping[int, Cell]:
    grid = _Grid(keeps_narrow=len(rooms) <= NARROW**2)
    for node in rooms:
        if node.given:
            grid.place(node, node.given)
    by_id = {each.room: each for each in rooms}
    waiting = deque(by_id[key] for key in grid.cells)
    hubs = iter(sorted(rooms, key=lambda each: -len(each.ways)))
    while len(grid.cells) < len(rooms):
        if not waiting:
            hub = next(each for each in hubs if each.room not in grid.cells)
            grid.place(hub, grid.below())
            waiting.append(hub)
        for way in waiting.popleft().ways:
            if way not in grid.cells:
                grid.place(by_id[way])
                waiting.append(by_id[way])
    columns, rows = (sorted({cell[axis] for cell in grid.cells.values()}) for axis in (0, 1))
    return {key: (columns.index(x), rows.index(y)) for key, (x, y) in grid.cells.items()}


def between(start: Cell, end: Cell) -> set[Cell]:
    """The cells that a straight passage crosses."""
    across, down = end[0] - start[0], end[1] - start[1]
    steps = 3 * max(abs(across), abs(down))
    line = {
        (round(start[0] + across * n / steps), round(start[1] + down * n / steps)) for n in range(1, steps)
    }
    return line - {start, end}


class _Grid:
    def __init__(self, *, keeps_narrow: bool) -> None:
        # A large map squeezed into a few columns would be a tangle.
        self._cost_of_width = 1.5 if keeps_narrow else 0.25
        self.cells: dict[int, Cell] = {}
        self._taken: set[Cell] = set()
        self._passages: set[Cell] = set()
        # Doubled, so that they are whole. Two passages with the same midpoint cross.
        self._midpoints: set[Cell] = set()

    def below(self) -> Cell:
        """Returns a cell below all others, for a part of the map with no known way to the rest."""
        columns, rows = {x for x, _ in self._taken}, {y for _, y in self._taken}
        return (min(columns) + max(columns)) // 2 if columns else 0, max(rows, default=-2) + 2

    def place(self, node: _Node, wanted: Cell | None = None) -> None:
        joined = [self.cells[way] for way in node.ways if way in self.cells]
        cell = next(self._free_near(wanted)) if wanted else self._best(joined)
        self.cells[node.room] = cell
        self._taken.add(cell)
        for other in joined:
            self._passages |= between(cell, other)
            self._midpoints.add((cell[0] + other[0], cell[1] + other[1]))

    def _best(self, joined: Sequence[Cell]) -> Cell:
        columns = {x for x, _ in self._taken}
        left, right = min(columns), max(columns)

        def cost(cell: Cell) -> float:
            x, y = cell
            length = sum(abs(x - other[0]) + abs(y - other[1]) for other in joined)
            blocked = sum(len(between(cell, other) & self._taken) for other in joined)
            crossed = sum((x + other[0], y + other[1]) in self._midpoints for other in joined)
            too_wide = not left <= x <= right and right - left + 1 >= NARROW
            return (
                length
                + 6 * (blocked + (cell in self._passages))
                + 3 * crossed
                + self._cost_of_width * too_wide
            )

        nearby = self._free_near(joined[0])
        return min((next(nearby) for _ in range(24)), key=cost)

    def _free_near(self, centre: Cell) -> Iterator[Cell]:
        """Yields the free cells in rings round `centre`, lowest first, so that a map grows down the page."""
        for reach in count():
            span = range(reach, -reach - 1, -1)
            for down in span:
                for across in span if abs(down) == reach else (reach, -reach):
                    if (cell := (centre[0] + across, centre[1] + down)) not in self._taken:
                        yield cell
