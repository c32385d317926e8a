"""A room's grid with its tokens, taken from a state that is already filtered for its viewer."""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from engine.events import Fact
from engine.events.grid import Stepped
from engine.mechanics.grid.tokens import size_of
from engine.squares import Square, square_of
from engine.world.audience import GM_ONLY, Audience
from engine.world.character import ALLY, Character
from engine.world.grid import UNSEEN, Chart, Grid
from engine.world.hidden_numbers import DOWN
from engine.world.state import State

Side = Literal["party", "ally", "foe"]
# How full the bar is drawn where only the word is known.
_LIFE_IN_WORDS = {"unhurt": 1.0, "hurt": 0.75, "bloodied": 0.4, "near death": 0.15, DOWN: 0.0}


class Token(Struct, frozen=True):
    """`health` is in words, and `life` is the share of its bar that is full. `is_unseen` is by players."""

    character: int
    name: str
    at: str
    size: int = 1
    side: Side = "foe"
    health: str = ""
    life: float | None = None
    conditions: tuple[str, ...] = ()
    is_down: bool = False
    is_unseen: bool = False

    @property
    def initials(self) -> str:
        first, *rest = self.name.split() or ["?"]
        if not rest:
            return first[:2]
        return first[0] + (rest[-1][-2:] if rest[-1].isdecimal() else rest[-1][0])


class Trail(Struct, frozen=True):
    """One stretch of a token's way, from the square that it left."""

    room: int
    character: int
    name: str
    side: Side
    squares: tuple[str, ...]
    is_pushed: bool
    audience: Audience


class Board(Struct, frozen=True):
    """`is_true` for the GM's own grid. Any other is a chart, which may have squares that are unseen."""

    room: int
    name: str
    grid: Grid
    tokens: tuple[Token, ...]
    trails: tuple[Trail, ...] = ()
    is_true: bool = False


def token_of(character: Character) -> Token:
    health, life = character.health or "", _LIFE_IN_WORDS.get(character.health or "")
    if meter := character.first_meter:
        health = f"{meter.name} {meter.value}/{meter.maximum}"
        life = min(max(meter.value / meter.maximum, 0), 1) if meter.maximum > 0 else None
    return Token(
        character.id,
        character.name,
        character.at,
        size_of(character),
        _side_of(character),
        health,
        life,
        tuple(each.name for each in character.conditions.values() if not each.waiting),
        character.is_down,
        character.audience == GM_ONLY,
    )


def _side_of(character: Character) -> Side:
    if not character.is_npc:
        return "party"
    return "ally" if ALLY in character.marks else "foe"


def board_in(view: State, room: int, trails: Iterable[Trail] = ()) -> Board | None:
    """The true grid if the viewer has it, or else all that their charts of the room hold."""
    if grid := view.screen.grids.get(room):
        here = (each for each in view.cast() if each.room == room)
        return replace(_board(view, room, grid, here, trails), is_true=True)
    charts = [each for each in view.charts.values() if each.room == room]
    return charted(view, charts, trails) if charts else None


def boards_in(view: State, trails: Sequence[Trail] = ()) -> list[Board]:
    """Of the rooms that a player's character is in."""
    rooms = sorted({each.room for each in view.charts.values()})
    return [board for room in rooms if (board := board_in(view, room, trails))]


def charted(view: State, charts: Sequence[Chart], trails: Iterable[Trail] = ()) -> Board:
    """Charts of one room as one board. Another group's characters are known only as they were last seen."""
    room, grid = charts[0].room, charts[0].grid
    for other in charts[1:]:
        pairs = zip(grid.ground, other.grid.ground, strict=True)
        grid = replace(grid, ground="".join(theirs if ours == UNSEEN else ours for ours, theirs in pairs))
    group = {key for each in charts for key in each.of}
    here = (each for each in view.cast() if each.room == room and (each.is_npc or each.id in group))
    return _board(view, room, grid, here, trails)


def _board(view: State, room: int, grid: Grid, here: Iterable[Character], trails: Iterable[Trail]) -> Board:
    # The fallen first, so that whoever stands over one is drawn over it.
    placed = sorted((each for each in here if each.at), key=lambda each: not each.is_down)
    name = view.rooms[room].name if room in view.rooms else "The battle map"
    return Board(room, name, grid, tuple(map(token_of, placed)), tuple(e for e in trails if e.room == room))


def trails_of(before: State, facts: Sequence[Fact]) -> list[Trail]:
    """Unfiltered. Whoever is told of a step also knew the square that it began on."""
    steps = [number for number, fact in enumerate(facts, 1) if isinstance(fact.event, Stepped)]
    state, trails = before, []
    for fact in facts[: max(steps, default=0)]:
        if isinstance(step := fact.event, Stepped) and step.how != "placed" and step.path:
            each = state.characters[step.character]
            squares = tuple(filter(None, (each.at, *step.path)))
            is_pushed = step.how == "pushed"
            trails.append(
                Trail(each.room or 0, each.id, each.name, _side_of(each), squares, is_pushed, fact.audience)
            )
        state = fact.event.apply(state)
    return trails


def corners_of(board: Board) -> list[Square]:
    """The squares that bound each token and each trail."""
    found = [square_of(name) for each in board.trails for name in each.squares]
    for token in board.tokens:
        x, y = square_of(token.at)
        found += [(x, y), (x + token.size - 1, y + token.size - 1)]
    return found
