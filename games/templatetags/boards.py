"""The battle maps that a page can pan and zoom: beside the composer, on the desk and in the replay."""

from collections.abc import Iterator
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils.http import urlencode
from django.utils.safestring import SafeString, mark_safe

from engine.reading.route import Route
from engine.world.character import Character
from games.reads.boards import TurnMaps, version_of
from games.reads.desk import DeskView
from games.reads.past.moment import Moment
from games.reads.plans import actor_on_a_grid, route_for
from games.reads.reader import Reader
from games.rendering.board import words
from games.rendering.board.board import Board, boards_in
from games.rendering.board.plan import plan_in_words, plan_svg
from games.rendering.board.shapes import whole
from games.rendering.board.svg import board_svg, ground_address, in_words, with_faces

register = template.Library()

SQUARE_PIXELS = 34
NO_PLAN = '<g class="plan"></g>'


def _shown_board(reader: Reader, board: Board, key: str, query: str = "", plan: str = "") -> SafeString:
    """`key` names it on its page. `query` says which moment its picture is of, by default the present."""
    picture = ground_address(reader.campaign.pk, board, query or f"v={version_of(board.grid)}")
    drawing = board_svg(board, whole(board.grid), SQUARE_PIXELS, picture)
    drawing = drawing.replace(NO_PLAN, f'<g class="plan">{plan}</g>', 1)
    context = {
        "board": board,
        "key": f"{key}-{board.room}",
        "drawing": with_faces(drawing, reader.campaign.pk, reader.state.characters),
        "words": mark_safe(in_words([*words.positions(board), *words.ground(board)])),
    }
    return render_to_string("games/battle/board.html", context)


@register.simple_tag(takes_context=True)
def battle(context: template.Context, reader: Reader) -> SafeString:
    """The maps as they stand. With the composer's `form` and `preview`, the way that the action takes."""
    if not reader.state.charts:
        return mark_safe('<section id="battle" hidden></section>')
    form = context.get("form")
    actor = actor_on_a_grid(reader, str(form["speaker"].value() or "") if form else "")
    route = route_for(reader, actor, _action_in(context)) if actor else None
    shown = {
        "reader": reader,
        "boards": list(_with_plan(reader, actor, route)),
        "actor": actor,
        "way": plan_in_words(actor, route) if actor else "",
    }
    return render_to_string("games/battle/battle.html", shown)


def _action_in(context: template.Context) -> str:
    preview: Any = context.get("preview")
    offered: Any = context.get("offered")
    chosen = (each.choice.reading.action for each in (offered.moves if offered else ()) if each.is_selected)
    return str(next(chosen, preview.action or "" if preview else ""))


def _with_plan(reader: Reader, actor: Character | None, route: Route | None) -> Iterator[SafeString]:
    for board in boards_in(reader.state):
        plan = plan_svg(reader.state, actor, route) if actor and actor.room == board.room else ""
        yield _shown_board(reader, board, "board", plan=plan)


@register.simple_tag
def desk_boards(desk: DeskView) -> list[SafeString]:
    """As the draft leaves them, or as they stand while there is none."""
    boards = boards_in(desk.after or desk.reader.state, desk.trails)
    return [_shown_board(desk.reader, each, "draft") for each in boards]


@register.simple_tag
def past_boards(moment: Moment, seen_as: str) -> list[SafeString]:
    reader, query = moment.seen_as, urlencode({"post": str(moment.snapshot.post), "as": seen_as})
    boards = TurnMaps(reader.campaign, moment.snapshot, reader.viewer).boards if moment.state.charts else []
    return [_shown_board(reader, each, "past", query) for each in boards]
