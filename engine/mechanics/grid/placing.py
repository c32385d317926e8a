"""Gives a square to each character who is in a room with a grid and has none, or has lost its own."""

from engine.events.grid import Stepped
from engine.mechanics.grid.tokens import fits, nearest_free, size_of, squares_of, taken_squares
from engine.refusal import Refusal
from engine.squares import Square, block, name_of, square_of
from engine.turn import Turn
from engine.world.character import Character
from engine.world.grid import Grid
from engine.world.state import State


def require_standing_room(grid: Grid, corner: Square, size: int) -> None:
    grid.require_inside(corner)
    if not fits(grid, corner, size):
        raise Refusal(
            f"There is {'a wall or a shut door' if size == 1 else 'too little room'} at {name_of(corner)}."
        )


def usual_square(state: State, grid: Grid, character: Character, near: str = "") -> str:
    """The party starts by the way in, and NPCs across from it. On a full grid there is no square."""
    x, y = square_of(near or grid.entry or "A1")
    if character.is_npc and not near:
        x, y = max(grid.width - 1 - x, 0), max(grid.height - 1 - y, 0)
    free = nearest_free(grid, (x, y), size_of(character), taken_squares(state, character))
    return name_of(free) if free else ""


def unsettled(state: State) -> list[Character]:
    """Those with no square that they can stand on, and those with a square but no grid.

    The party comes first, since who sees an NPC depends on where they stand. The hidden come last.
    """
    found, taken, grids = [], set[tuple[object, Square]](), state.screen.grids
    placed = (each for each in state.characters.values() if each.at or each.room in grids)
    for each in sorted((e for e in placed if not e.retired), key=lambda e: (e.is_npc, e.hidden)):
        grid = grids.get(each.room or 0)
        if grid is None or not each.at:
            found += [each] if grid or each.at else []
            continue
        ground = each.room, each.scene if state.keeps_groups_apart else None
        under = set() if each.is_out else {(ground, square) for square in squares_of(each)}
        if under & taken or not fits(grid, square_of(each.at), size_of(each)):
            found.append(each)
        else:
            taken |= under
    return found


def set_down(turn: Turn, character: Character, at: str) -> None:
    if at != character.at:
        turn.record(Stepped(character.id, (at,) if at else ()), character.audience)


def occupant(state: State, character: Character, corner: Square) -> Character | None:
    taken = taken_squares(state, character)
    return next((taken[each] for each in block(corner, size_of(character)) if each in taken), None)
