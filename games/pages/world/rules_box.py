"""What the script of a box of the rules language asks as the GM types."""

import msgspec
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.views.decorators.http import require_POST

from games.composing.rules_box import KINDS, Box
from games.pages.campaign_page import gm_page, whole_number
from games.reads.reader import Reader


@gm_page
@require_POST
def read(request: HttpRequest, reader: Reader) -> HttpResponse:
    """Gives how `text` is read, and the names that could finish what stands `before` the caret."""
    sent = request.POST.dict()
    if sent.get("kind") not in KINDS:
        return HttpResponseBadRequest("There is no such kind of box.")
    beside = {name: str(sent.get(name, ""))[:2000] for name in ("name", "tags", "items", "like", "npc")}
    about = whole_number(request.POST.get("about", ""))
    about = about if about in reader.state.characters else None
    box = Box(reader.state, request.POST["kind"], about, "in_a_stage" in sent, **beside)
    answer = {
        "lines": box.read(request.POST.get("text", "")),
        "names": box.complete(request.POST.get("before", "")),
    }
    return HttpResponse(msgspec.json.encode(answer), "application/json")
