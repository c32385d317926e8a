"""Keeps the players' charts up to date with what their characters have seen."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from operator import or_

from msgspec.structs import replace

from engine.events.grid import ChartLost, ChartSet, GridSet, GroundRemembered, SquaresSeen
from engine.mechanics.grid.masks import Mask, of_kinds, squares_under
from engine.mechanics.grid.sightlines import view_from
from engine.mechanics.grid.tokens import view_of
from engine.squares import Square
from engine.turn import Turn
from engine.world.audience import GM_ONLY, shared
from engine.world.character import Character
from engine.world.grid import DOOR, OPEN_DOOR, ROUGH, UNSEEN, WALL, Chart, Grid
from engine.world.state import State
from engine.world.witnesses import Witnesses


def in_view(grid: Grid, lookers: Iterable[Character]) -> set[Square]:
    """What these characters can see from where they stand."""
    return set(squares_under(grid, view_of(grid, lookers)))


def extend(turn: Turn, walker: Character, eyes: Sequence[Square]) -> None:
    """Adds to a character's chart what it saw from these squares on its way."""
    true = turn.state.screen.grids[walker.room or 0]
    for key, chart in turn.state.charts.items():
        if walker.id in chart.of and chart.room == walker.room and _is_alike(true, chart.grid):
            ground = _with_view(chart.grid.ground, true, view_from(true, eyes))
            _show(turn, key, replace(chart, grid=replace(chart.grid, ground=ground)))


def redraw(turn: Turn) -> None:
    state, witnesses = turn.state, Witnesses(turn.state)
    groups: dict[str, list[Character]] = {}
    for each in witnesses.party:
        if each.room in state.screen.grids:
            groups.setdefault(f"{each.room}:{_scene_of(state, each)}", []).append(each)
    for key, old in state.charts.items():
        _part_with(turn, key, old, groups.get(key, []))
    for key, group in groups.items():
        room = group[0].room or 0
        chart = _drawn(turn.state, key, room, group)
        _show(turn, key, replace(chart, audience=witnesses.at(room, _scene_of(state, group[0]))))


def set_grid(turn: Turn, room: int, grid: Grid | None) -> None:
    """What was remembered of the old grid is forgotten, unless only its ground or its way in has changed."""
    screen = turn.state.screen
    if grid == (old := screen.grids.get(room)):
        return
    if not (grid and old and replace(grid, ground=old.ground, entry=old.entry) == old):
        for character in screen.remembered_ground.get(room, ()):
            turn.record(GroundRemembered(room, character, None), GM_ONLY)
    turn.record(GridSet(room, grid), GM_ONLY)


def _scene_of(state: State, character: Character) -> int | None:
    return character.scene if state.keeps_groups_apart else None


def _part_with(turn: Turn, key: str, chart: Chart, group: list[Character]) -> None:
    """Those who have left a grid remember it. A chart that nobody is on goes."""
    true = turn.state.screen.grids.get(chart.room)
    for character in sorted(set(chart.of) - {each.id for each in group}):
        if true and true.fog and _is_alike(true, chart.grid):
            turn.record(GroundRemembered(chart.room, character, chart.grid.ground), GM_ONLY)
    if not group:
        turn.record(ChartLost(key, chart.audience), chart.audience)


def _charted(true: Grid) -> Grid:
    return replace(true, entry="", backdrop=true.backdrop and true.backdrop.charted())


def _is_alike(true: Grid, known: Grid) -> bool:
    return (true.width, true.height, true.fog, _charted(true).backdrop) == (
        known.width,
        known.height,
        known.fog,
        known.backdrop,
    )


def _drawn(state: State, key: str, room: int, group: list[Character]) -> Chart:
    true, old, ids = state.screen.grids[room], state.charts.get(key), tuple(each.id for each in group)
    if not true.fog:
        return Chart(room, _charted(true), ids, GM_ONLY)
    old = old if old and _is_alike(true, old.grid) and set(old.of) & set(ids) else None
    ground = old.grid.ground if old else UNSEEN * len(true.ground)
    for character, memory in state.screen.remembered_ground.get(room, {}).items():
        if character in ids and not (old and character in old.of):
            ground = "".join(then if now == UNSEEN else now for now, then in zip(ground, memory, strict=True))
    view = view_of(true, group)
    return Chart(room, replace(_charted(true), ground=_with_view(ground, true, view)), ids, GM_ONLY)


def _with_view(ground: str, true: Grid, view: Mask) -> str:
    """The ground, with the squares that are in view as they truly are."""
    pieces, done = list[str](), 0
    for start, end in _stretches(view & _differences(ground, true.ground)):
        pieces += ground[done:start], true.ground[start:end]
        done = end
    return "".join(pieces) + ground[done:]


def _differences(one: str, other: str) -> Mask:
    # Each kind of square is in a different choice of these groups.
    groups = WALL + ROUGH + UNSEEN, DOOR + ROUGH, OPEN_DOOR + UNSEEN
    return reduce(or_, (of_kinds(one, each) ^ of_kinds(other, each) for each in groups))


def _stretches(mask: Mask) -> Iterator[tuple[int, int]]:
    return (run.span() for run in re.finditer("1+", f"{mask:b}"[::-1]))


def _show(turn: Turn, key: str, chart: Chart) -> None:
    old = turn.state.charts.get(key)
    if chart == old:
        return
    if old and replace(chart, grid=replace(chart.grid, ground=old.grid.ground)) == old:
        turn.record(SquaresSeen(key, tuple(_runs(old.grid.ground, chart.grid.ground))), chart.audience)
        return
    turn.record(ChartSet(key, chart), chart.audience)
    if old and shared(chart.audience, old.audience) != old.audience:
        turn.record(ChartLost(key, old.audience), old.audience)


def _runs(old: str, new: str) -> Iterator[tuple[int, str]]:
    return ((start, new[start:end]) for start, end in _stretches(_differences(old, new)))
