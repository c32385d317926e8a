"""Turns laid-out rooms into the boxes, labels and passages of the SVG map."""

from collections.abc import Sequence
from math import hypot
from textwrap import wrap

from msgspec import Struct

from engine.state import Character
from engine.world.room import Door
from games.reads.places import KnownRoom
from games.rendering.map_layout import NARROW, Cell, between, lay_out

BOX_WIDTH, BOX_HEIGHT, GAP, MARGIN, LINE = 104, 70, 30, 4, 15
NAME_LETTERS, OCCUPANT_LETTERS = 13, 15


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
    """`x` and `y` are where its door is marked."""

    door: Door
    path: str
    x: int
    y: int


class Drawing(Struct, frozen=True):
    width: int
    height: int
    boxes: list[Box]
    passages: list[Passage]
    # Shrunk to fit a phone it could not be read, so it scrolls instead.
    is_wide: bool

    @property
    def key(self) -> set[str]:
        """What the legend has to explain."""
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
    bends = GAP * any("Q" in each.path for each in passages)
    return Drawing(
        columns * (BOX_WIDTH + GAP) - GAP + 2 * MARGIN + bends,
        rows * (BOX_HEIGHT + GAP) - GAP + 2 * MARGIN + bends,
        [_box(known, cells[known.room.id]) for known in rooms],
        passages,
        columns > NARROW,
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
    lines = [(text, "name") for text in wrap(known.room.name, NAME_LETTERS, max_lines=2, placeholder="…")]
    lines += [(_names(group), kind) for group, kind in ((party, "party"), (npcs, "npcs")) if group]
    top = y + LINE // 3 - LINE * (len(lines) - 1) // 2
    labels = [Label(text, kind, x, top + LINE * place) for place, (text, kind) in enumerate(lines)]
    return Box(known, x - BOX_WIDTH // 2, y - BOX_HEIGHT // 2, labels, bool(party))


def _names(group: Sequence[Character]) -> str:
    """As many as fit, and a count of the rest."""
    for shown in range(min(len(group), OCCUPANT_LETTERS), 0, -1):
        rest = f" +{len(group) - shown}" * (shown < len(group))
        names = ", ".join(each.name for each in group[:shown])
        if len(names + rest) <= OCCUPANT_LETTERS:
            return names + rest
    return f"{names[: OCCUPANT_LETTERS - len(rest) - 1].rstrip()}…{rest}"


def _passage(door: Door, start: Cell, end: Cell, taken: set[Cell]) -> Passage:
    (x1, y1), (x2, y2) = _centre(start), _centre(end)
    x, y = (x1 + x2) // 2, (y1 + y2) // 2
    if not between(start, end) & taken:
        return Passage(door, f"M{x1} {y1}L{x2} {y2}", x, y)
    # Run straight, it would seem to lead into the rooms on the way.
    length = hypot(x2 - x1, y2 - y1)
    across = round(abs(y2 - y1) / length * (BOX_WIDTH + GAP) / 2)
    down = round((x2 - x1) / length * (BOX_HEIGHT + GAP) / 2) * (-1 if y2 > y1 else 1)
    inset = (x2 - x1) // 8, (y2 - y1) // 8
    path = (
        f"M{x1} {y1}Q{x1 + across} {y1 + down} {x1 + across + 2 * inset[0]} {y1 + down + 2 * inset[1]}"
        f"L{x2 + across - 2 * inset[0]} {y2 + down - 2 * inset[1]}Q{x2 + across} {y2 + down} {x2} {y2}"
    )
    return Passage(door, path, x + across, y + down)
