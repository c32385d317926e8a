"""`{% world_map state %}` draws the rooms of a state that is already filtered for the reader."""

from collections.abc import Sequence

from django import template

from engine.world.audience import STRANGER
from engine.world.state import State
from games.drawing.map_drawing import draw
from games.drawing.map_trails import trails
from games.reads.past.changes import Journey
from games.reads.places import known_rooms
from games.templatetags.compiled import compiled

register = template.Library()


@register.simple_tag(takes_context=True)
def world_map(
    context: template.Context, state: State, editable: bool = False, journeys: Sequence[Journey] = ()
) -> str:
    """Draws the map as the page's `reader` has explored it. If `editable`, each room links to its page."""
    reader = context.get("reader")
    rooms = known_rooms(state, reader.viewer if reader else STRANGER)
    if not rooms:
        return ""
    drawing, campaign_id = draw(rooms), reader.campaign.pk if reader and editable else None
    return compiled(
        "games/world/drawing.jinja",
        rooms=rooms,
        drawing=drawing,
        trails=trails(drawing, journeys),
        campaign_id=campaign_id,
    )
