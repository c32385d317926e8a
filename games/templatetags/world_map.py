"""`{% world_map state %}` draws the rooms of a state that is already filtered for the reader."""

from collections.abc import Sequence
from typing import Any

from django import template

from engine.audience import STRANGER
from engine.state import State
from games.reads.past.changes import Journey
from games.reads.places import known_rooms
from games.rendering.map_drawing import draw
from games.rendering.map_trails import trails

register = template.Library()


@register.inclusion_tag("games/world/drawing.html", takes_context=True)
def world_map(
    context: template.Context, state: State, editable: bool = False, journeys: Sequence[Journey] = ()
) -> dict[str, Any]:
    """The page's `reader` says whose exploring counts. An `editable` map links each room to its page."""
    reader = context.get("reader")
    rooms = known_rooms(state, reader.viewer if reader else STRANGER)
    drawing = draw(rooms) if rooms else None
    return {
        "rooms": rooms,
        "drawing": drawing,
        "trails": trails(drawing, journeys) if drawing else [],
        "campaign_id": reader.campaign.pk if reader and editable else None,
    }
