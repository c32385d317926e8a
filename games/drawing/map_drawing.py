"""Turns laid-out rooms into the boxes, labels and passages of the SVG map."""

from collections.abc import Sequence
from textwrap import wrap

from msgspec import Struct

from engine.world.character import Character
from engine.world.room import Door
from games.drawing.map_layout import NARROW, Cell, between, lay_out
from games.reads.places import KnownRoom

BOX_WIDTH, BOX_HEIGHT, GAP, MARGIN, LINE = 104, 70, 30, 4, 15
BOX_LINES, NAME_LETTERS, OCCUPANT_LETTERS = 4, 13, 14


class Label(Struct, frozen=True):
    text: str
    kind: str
    x: int
    y: int


class Box(Struct, frozen=True):
    known: KnownRoom
    x: int
    y: int
    labels: list[Label]
    has_party: bool
    width: int = BOX_WIDTH
    height: int = BOX_HEIGHT


class Passage(Struct, frozen=True):
    """The line between two rooms, with its door marked at `x` and `y`."""

    door: Door
    path: str
    x: int
    y: int
    bends: bool = False


class Drawing(Struct, frozen=True):
    width: int
    height: int
    boxes: list[Box]
    passages: list[Passage]
    columns: int

    @property
    def is_wide(self) -> bool:
        """Whether the map is too wide to read if shrunk to fit a phone, and so must scroll."""
        return self.columns > NARROW

    @property
    def key(self) -> set[str]:
        """The kinds of mark on this map, for its legend to explain."""
        doors = [each.door for each in self.passages]
        marks = {"locked": any(each.locked for each in doors), "secret": any(each.secret for each in doors)}
        return {box.known.discovery for box in self.boxes} | {mark for mark, used in marks.items() if used}


def draw(rooms: Sequence[KnownRoom]) -> Drawing:
    cells = lay_out(rooms)
    taken = set(cells.values())
    columns, rows = (max(cell[axis] for cell in taken) + 1 for axis in (0, 1))
    passages = [
        _passage(way.door, cells[known.room.id], cells[way.to.id], taken)
        for known in rooms
        for way in known.ways
        if cells[known.room.id] < cells[way.to.id]
    ]
    # A passage that bends round a room may leave the grid, below it or to its right.
    bends = GAP * any(each.bends for each in passages)
    return Drawing(
        columns * (BOX_WIDTH + GAP) - GAP + 2 * MARGIN + bends,
        rows * (BOX_HEIGHT + GAP) - GAP + 2 * MARGIN + bends,
        [_box(known, cells[known.room.id]) for known in rooms],
        passages,
        columns,
    )


def _centre(cell: Cell) -> tuple[int, int]:
    return (
        MARGIN + cell[0] * (BOX_WIDTH + GAP) + BOX_WIDTH // 2,
        MARGIN + cell[1] * (BOX_HEIGHT + GAP) + BOX_HEIGHT // 2,
    )


def _box(known: KnownRoom, cell: Cell) -> Box:
    x, y = _centre(cell)
    party = [each for each in known.occupants if not each.is_npc]
    npcs = [each for each in known.occupants if each.is_npc]
    present = [(_names(group), kind) for group, kind in ((party, "party"), (npcs, "npcs")) if group]
    name = known.true_name or known.room.name
    named = wrap(name, NAME_LETTERS, max_lines=BOX_LINES - len(present), placeholder="…")
    lines = [(text, "name") for text in named] + present
    top = y + LINE // 3 - LINE * (len(lines) - 1) // 2
    labels = [Label(text, kind, x, top + LINE * place) for place, (text, kind) in enumerate(lines)]
    return Box(known, x - BOX_WIDTH // 2, y - BOX_HEIGHT // 2, labels, bool(party))


def _names(group: Sequence[Character]) -> str:
    """Joins as many names as fit, with a count of the rest."""
    for shown in range(min(len(group), OCCUPANT_LETTERS), 0, -1):
        rest = f" +{len(group) - shown}" if shown < len(group) else ""
        names = ", ".join(each.name for each in group[:shown])
        if len(names + rest) <= OCCUPANT_LETTERS:
            return names + rest
    return f"{names[: OCCUPANT_LETTERS - len(rest) - 1].rstrip()}…{rest}"


def _passage(door: Door, start: Cell, end: Cell, taken: set[Cell]) -> Passage:
    (x1, y1), (x2, y2) = _centre(start), _centre(end)
    x, y = (x1 + x2) // 2, (y1 + y2) // 2
    if not between(start, end) & taken:
        return Passage(door, f"M{x1} {y1}L{x2} {y2}", x, y)
    # Run straight, it would seem to lead into the rooms on the way. It keeps to the gaps between them.
    across, down = (BOX_WIDTH + GAP) // 2, (BOX_HEIGHT + GAP) // 2
    out = x1 + across, y1 + (down if y2 >= y1 else -down)
    back = x2 + (-across if x2 > x1 else across), y2 + (-down if y2 > y1 else down)
    path = f"M{x1} {y1}L{out[0]} {out[1]}H{back[0]}V{back[1]}L{x2} {y2}"
    # The mark goes just past the corner, where no other passage can cross.
    if back[0] > out[0]:
        return Passage(door, path, out[0] + GAP, out[1], bends=True)
    return Passage(door, path, out[0], out[1] + (GAP if back[1] > out[1] else -GAP), bends=True)
