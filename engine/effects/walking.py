"""Taking a token over its grid: within its speed, through doors, and past foes who may strike at it."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise

from engine.effects.holdings import holdings
from engine.effects.passives import Passives, source_of
from engine.effects.reach import reach_of, reaches
from engine.effects.rules import rules_of
from engine.effects.triggers import fire
from engine.events.grid import GridSet
from engine.mechanics import sight
from engine.mechanics.grid.moving import put_token
from engine.mechanics.grid.paths import Walker, Way, step_cost
from engine.mechanics.grid.tokens import apart, grid_of, known_grid, on_the_grid, size_of, squares_of
from engine.mechanics.sides import are_foes, other_side
from engine.squares import Square, block, gap, name_of, square_of
from engine.turn import Turn
from engine.world.audience import GM_ONLY, shared
from engine.world.character import Character
from engine.world.grid import DOOR, OPEN_DOOR, Grid
from engine.world.state import State

# The squares of its speed that a character has used: among a turn's tallies, or a mark in a forecast.
WALKED = "walked"
# Among a turn's tallies: how far each character's blows reach.
_REACH = "reach"
# Nobody strikes from further off at someone who leaves.
LONGEST_REACH = 6


def walker_for(state: State, character: Character, walked: int = 0) -> Walker | None:
    """The character's token on the grid as it knows it, among the tokens that it sees. None off a grid."""
    if not (character.at and (grid := known_grid(state, character))):
        return None
    others = on_the_grid(state, character)
    if not character.is_npc:
        viewer = state.viewer(character.member)
        others = [each for each in others if each.audience is None or viewer.sees(each.audience)]
    return _among(state, character, grid, others, walked)


def walker_in(turn: Turn, character: Character) -> Walker | None:
    return walker_for(turn.state, turn.sheet(character), turn.tallies[WALKED, character.id])


def _among(state: State, character: Character, grid: Grid, others: list[Character], walked: int) -> Walker:
    taken, barred = set[Square](), set[Square]()
    for each in others:
        taken.update(squares := squares_of(each))
        if are_foes(character, each) and not (each.conditions and each.stopped_by):
            barred.update(squares)
    left = rules_of(state).speed(state, character) - walked - int(character.marks.get(WALKED, 0))
    feared = _kept_away_from(state, character)
    shunned = [(square_of(each.at), size_of(each)) for each in others if each.id in feared]
    return Walker(grid, square_of(character.at), size_of(character), max(left, 0), taken, barred, shunned)


def _kept_away_from(state: State, character: Character) -> set[int]:
    found = Passives(state, character).find("cannot approach") if character.conditions else ()
    return {source_of(state, each)[0].id for each in found} - {character.id}


def walk(turn: Turn, character: Character, squares: Sequence[Square]) -> None:
    """Goes as far along these squares as it can, and never stops on another token."""
    rules, start = rules_of(turn.state), turn.sheet(character)
    if not squares or not rules.sets_out(turn, start) or turn.sheet(start).at != start.at:
        return
    fire(turn, "on move", start, tags=["walking"])
    if turn.sheet(start).at != start.at or (turn.sheet(start).stopped_by and not start.stopped_by):
        return
    squares, done = _as_it_really_is(turn, start, squares).squares, 0
    for steps, befall in sorted(_on_the_way(turn, start, squares), key=lambda each: each[0]):
        if steps > len(squares):
            break
        done += _go(turn, start, squares[done:steps])
        here = turn.sheet(start)
        befall()
        now = turn.sheet(start)
        if now.stopped_by or (now.room, now.at) != (here.room, here.at):
            return
        # It may have been slowed.
        squares = squares[:done] + _as_it_really_is(turn, start, squares[done:]).squares
    _go(turn, start, squares[done:])
    if turn.sheet(start).at != start.at:
        rules.walked(turn, turn.sheet(start), square_of(start.at))


def leave_grid(turn: Turn, character: Character) -> None:
    """Whoever walks out of a room walks out of the reach of its foes there."""
    for foe in _foes_near(turn.state, character, LONGEST_REACH) if character.at else ():
        if (apart(foe, character) or 0) <= _reach_of_blows(turn, foe):
            _strike_at(turn, foe, character)


def _as_it_really_is(turn: Turn, character: Character, squares: Sequence[Square]) -> Way:
    """The squares up to the first that turns out to be a wall, a foe's, or beyond its speed."""
    state, sheet, way = turn.state, turn.sheet(character), Way([], [])
    if not (squares and (grid := grid_of(state, sheet))):
        return way
    for here, there in pairwise([square_of(sheet.at), *squares]):
        if (cost := step_cost(grid, here, there, size_of(sheet))) is None:
            break
        way.costs.append(way.cost + cost)
        way.squares.append(there)
    return way.within(_among(state, sheet, grid, on_the_grid(state, sheet), turn.tallies[WALKED, sheet.id]))


def _go(turn: Turn, character: Character, squares: Sequence[Square]) -> int:
    """Returns the number of steps that it took."""
    sheet, way = turn.sheet(character), _as_it_really_is(turn, character, squares)
    if not (way.squares and (grid := grid_of(turn.state, sheet))):
        return 0
    turn.tallies[WALKED, sheet.id] += way.cost
    _open_doors(turn, sheet, grid, way.squares)
    put_token(turn, turn.sheet(sheet), list(map(name_of, way.squares)), "walked")
    if sheet.id == turn.cause.actor and turn.sheet(sheet).audience != sheet.audience:
        turn.audience = shared(turn.audience_in(sheet.scene), turn.sheet(sheet).audience)
    return len(way.squares)


def _open_doors(turn: Turn, character: Character, grid: Grid, squares: list[Square]) -> None:
    doors = [
        each for corner in squares for each in block(corner, size_of(character)) if grid.at(each) == DOOR
    ]
    if doors and character.room is not None:
        turn.record(GridSet(character.room, grid.painted(doors, OPEN_DOOR)), GM_ONLY)
        sight.refresh(turn)


def _on_the_way(
    turn: Turn, character: Character, squares: list[Square]
) -> Iterator[tuple[int, Callable[[], None]]]:
    """What would befall the walker, each with the number of steps after which it would."""
    for steps, befall in rules_of(turn.state).hazards(turn.state, character, squares):
        yield steps, partial(befall, turn)
    way, size = [square_of(character.at), *squares], size_of(character)
    for foe in _foes_near(turn.state, character, len(squares) + LONGEST_REACH):
        corner, width = square_of(foe.at), size_of(foe)
        gaps = [gap(corner, width, each, size) for each in way]
        for steps, (here, there) in enumerate(pairwise(gaps)):
            if here < there <= LONGEST_REACH + 1 and here == _reach_of_blows(turn, foe):
                yield steps, partial(_strike_at, turn, foe, character)


def _foes_near(state: State, character: Character, steps: int) -> list[Character]:
    foes = (each for each in other_side(state, character) if each.at and not each.hidden)
    return [each for each in foes if (apart(each, character) or 0) <= steps and not each.stopped_by]


def _reach_of_blows(turn: Turn, foe: Character) -> int:
    if not turn.tallies[_REACH, foe.id]:
        blows = (each for each in holdings(turn.state, foe).entries.values() if "melee" in each.tags)
        turn.tallies[_REACH, foe.id] = max((reach_of(each).best for each in blows), default=1)
    return turn.tallies[_REACH, foe.id]


def _strike_at(turn: Turn, foe: Character, leaver: Character) -> None:
    foe, leaver = turn.sheet(foe), turn.sheet(leaver)
    grid = grid_of(turn.state, leaver)
    is_able = foe.at and leaver.at and not (foe.stopped_by or leaver.is_out or leaver.hidden)
    if grid and is_able and reaches(grid, foe, squares_of(leaver), LONGEST_REACH):
        fire(turn, "on leave", foe, leaver)
