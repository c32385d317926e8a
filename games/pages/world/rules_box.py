"""What the script of a box of the rules language asks as someone types."""

import msgspec
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.views.decorators.http import require_POST

from engine.world.viewer_filter import seen_by
from games.composing.rules_box import KINDS, Box
from games.pages.campaign_page import members_page, whole_number
from games.reads.reader import Reader
from games.reads.table import own_seat

_BESIDE = "name", "tags", "items", "like", "needs", "aim", "npc"


@members_page
@require_POST
def read(request: HttpRequest, reader: Reader) -> HttpResponse:
    """Gives how `text` is read, and the names that could finish what stands `before` the caret."""
    box = _box(request, reader)
    if box.kind not in KINDS:
        return HttpResponseBadRequest("There is no such kind of box.")
    answer = {
        "lines": box.read(request.POST.get("text", "")),
        "names": box.complete(request.POST.get("before", "")),
    }
    return HttpResponse(msgspec.json.encode(answer), "application/json")


def _box(request: HttpRequest, reader: Reader) -> Box:
    state, sent = reader.state, request.POST
    kind, about = sent.get("kind", ""), whole_number(sent.get("about", ""))
    if kind == "standing order":
        # Even when the GM types it, it is read by what the character's player can see.
        sheet, _ = own_seat(reader, about or 0)
        return Box(seen_by(state.viewer(sheet.member), state) if reader.viewer.is_gm else state, kind, about)
    if not reader.viewer.is_gm:
        raise PermissionDenied("Only the GM may open this page.")
    beside = {name: sent.get(name, "")[:2000] for name in _BESIDE}
    return Box(state, kind, about if about in state.characters else None, "in_a_stage" in sent, **beside)
