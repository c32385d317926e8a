"""Arrows on the map, for who went from which room to which."""

import math
from collections.abc import Iterable

from msgspec import Struct

from games.drawing.map_drawing import Box, Drawing
from games.reads.past.changes import Journey

# An arrow starts and ends this far inside its rooms, and runs this far beside the passage.
INSET, ASIDE = 7, 14


class Trail(Struct, frozen=True):
    """An arrow that shows a journey on the map. `x`, `y` and `angle` place its head."""

    names: str
    is_party: bool
    path: str
    x: int
    y: int
    angle: int


def trails(drawing: Drawing, journeys: Iterable[Journey]) -> list[Trail]:
    """Returns the arrows to draw. Characters who went the same way share one."""
    boxes = {box.known.room.id: box for box in drawing.boxes}
    ways: dict[tuple[int, int], list[Journey]] = {}
    for journey in journeys:
        for start, end in dict.fromkeys(journey.legs):
            if start != end:
                ways.setdefault((start, end), []).append(journey)
    return [_trail(boxes[start], boxes[end], goers) for (start, end), goers in ways.items()]


def _trail(start: Box, end: Box, goers: list[Journey]) -> Trail:
    angle = math.atan2(end.y - start.y, end.x - start.x)
    dx, dy = math.cos(angle), math.sin(angle)
    to_wall = 1 / max(abs(dx) / (start.width / 2 - INSET), abs(dy) / (start.height / 2 - INSET))

    def point(box: Box, along: float) -> tuple[int, int]:
        x, y = box.x + box.width / 2, box.y + box.height / 2
        return round(x + dx * along - dy * ASIDE), round(y + dy * along + dx * ASIDE)

    (x1, y1), (x2, y2) = point(start, to_wall), point(end, -to_wall)
    names = ", ".join(each.names for each in goers)
    is_party = any(not each.is_npc for journey in goers for each in journey.characters)
    return Trail(names, is_party, f"M{x1} {y1}L{x2} {y2}", x2, y2, round(math.degrees(angle)))
