"""The desk: closing a turn, narrating its draft and publishing it."""

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect, render

from accounts.access import SignedInRequest
from engine.events.forum import MAIN_TEXT
from games.pages.campaign_page import members_page, posted, submitted
from games.pages.post import SectionsForm
from games.reads.desk import DeskView
from games.reads.reader import Reader
from games.writes import desk as writes


@members_page
def desk(request: SignedInRequest, reader: Reader) -> HttpResponse:
    if not reader.may_post_turn:
        raise PermissionDenied("You cannot post the turn in this campaign.")
    view = DeskView(reader)
    texts = {section: view.narration.get(section, "") for section in (MAIN_TEXT, *reader.state.actions)}
    form = SectionsForm(reader, texts, **posted(request))

    def press(**_: str) -> HttpResponse:
        turn, pressed = int(request.POST["turn"]), request.POST.get("do")
        if pressed == "release":
            writes.release_claim(request.user, reader.campaign.pk, turn)
            return redirect(reader.campaign)
        writes.resolve_turn(
            request.user,
            reader.campaign.pk,
            turn,
            publish=pressed == "publish",
            narration=form.texts(),
            draft=request.POST.get("draft", ""),
            take_over=pressed == "take_over",
        )
        return redirect("thread" if pressed == "publish" else "desk", reader.campaign.pk)

    result = submitted(form, press)
    if isinstance(result, HttpResponse):
        return result
    return render(request, "games/desk.html", {"reader": reader, "desk": view, "form": form}, status=result)
