"""Where tokens stand, how far apart they are, and which squares are free."""

from collections.abc import Collection, Iterable, Iterator
from itertools import count

from msgspec.structs import replace

from engine.mechanics.grid.masks import Mask, squares_under
from engine.mechanics.grid.paths import Flood, Walker
from engine.mechanics.grid.sightlines import sees, view_from
from engine.squares import Square, block, gap, square_of
from engine.world.character import SQUARES, Character
from engine.world.grid import DOOR, FLOOR, ROUGH, WALL, Grid
from engine.world.state import State

MAX_SIZE = 6


def grid_of(state: State, character: Character) -> Grid | None:
    """The true grid of the character's room, or in a player's state, their chart of it."""
    if character.room is None:
        return None
    charts = (each.grid for each in state.charts.values() if each.room == character.room)
    return state.screen.grids.get(character.room) or next(charts, None)


def known_grid(state: State, character: Character) -> Grid | None:
    """The grid that the character finds its way by. An NPC knows the ground."""
    return next((e.grid for e in state.charts.values() if character.id in e.of), grid_of(state, character))


def size_of(character: Character) -> int:
    size = character.stats.get(SQUARES, 1)
    return 1 if size <= 1 else min(size, MAX_SIZE)


def squares_of(character: Character) -> list[Square]:
    return block(square_of(character.at), size_of(character)) if character.at else []


def apart(one: Character, other: Character) -> int | None:
    """The steps between two tokens, or None unless they are on one grid."""
    if not (one.at and other.at) or one.room != other.room:
        return None
    return gap(square_of(one.at), size_of(one), square_of(other.at), size_of(other))


def are_in_sight(state: State, one: Character, other: Character) -> bool:
    """Whether no wall or shut door is between them. With no grid, none is."""
    grid = grid_of(state, one) if one.at and other.at and one.room == other.room else None
    return grid is None or sees(grid, squares_of(one), squares_of(other))


def view_of(grid: Grid, lookers: Iterable[Character]) -> Mask:
    """All that these characters can see from where they stand."""
    return view_from(grid, (eye for each in lookers for eye in squares_of(each)))


def tokens_with(state: State, character: Character) -> list[Character]:
    """The living others on the character's grid. A group that is kept apart has the ground to itself."""
    room, scene, is_apart = character.room, character.scene, state.keeps_groups_apart
    return [
        each
        for each in state.characters.values()
        if each.at
        and each.room == room
        and each.id != character.id
        and not (each.retired or (each.conditions and each.is_out) or (is_apart and each.scene != scene))
    ]


def on_the_grid(state: State, character: Character) -> list[Character]:
    """Those whose tokens are in the character's way. A hidden one is only in the way of the hidden."""
    others = tokens_with(state, character)
    return others if character.hidden else [each for each in others if not each.hidden]


def taken_squares(state: State, character: Character) -> dict[Square, Character]:
    return {square: each for each in on_the_grid(state, character) for square in squares_of(each)}


def fits(grid: Grid, corner: Square, size: int, taken: Collection[Square] = ()) -> bool:
    return not any(grid.at(each) in (WALL, DOOR) or each in taken for each in block(corner, size))


def nearest_free(grid: Grid, near: Square, size: int, taken: Collection[Square]) -> Square | None:
    """One that can be walked to from there comes before one that is nearer, but behind a wall."""
    start = next((each for each in _outwards(grid, near) if fits(grid, each, size)), None)
    if start is None or fits(grid, start, size, taken):
        return start
    shut = replace(grid, ground=grid.ground.replace(DOOR, WALL).replace(ROUGH, FLOOR))
    for ring in Flood(Walker(shut, start, size, 0)).stops():
        if free := [each for each in squares_under(grid, ring) if fits(grid, each, size, taken)]:
            return min(free, key=lambda each: abs(each[0] - start[0]) + abs(each[1] - start[1]))
    return next((each for each in _outwards(grid, near) if fits(grid, each, size, taken)), None)


def _outwards(grid: Grid, centre: Square) -> Iterator[Square]:
    """Each square of the grid, the nearest first."""
    x, y = min(centre[0], grid.width - 1), min(centre[1], grid.height - 1)
    for reach in count():
        if reach >= max(grid.width, grid.height):
            return
        span = range(-reach, reach + 1)
        ring = {(x + a, y + b) for edge in (-reach, reach) for n in span for a, b in ((n, edge), (edge, n))}
        yield from sorted(
            filter(grid.__contains__, ring), key=lambda e: (abs(e[0] - x) + abs(e[1] - y), e[::-1])
        )
