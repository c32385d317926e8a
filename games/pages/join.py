"""Making a character."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from accounts.access import SignedInRequest
from games.pages.campaign_page import form_page, members_page, posted, tell
from games.pages.character_form import CharacterForm
from games.pages.finding.applications import PitchForm
from games.reads.admission import Admission
from games.reads.reader import Reader
from games.writes import characters

PAGE = "games/join.html"


@members_page
def join(request: SignedInRequest, reader: Reader) -> HttpResponse:
    def add(**_: Any) -> HttpResponse:
        character = form.character()
        asked = characters.add_character(
            request.user, reader.campaign.pk, **character, pitch=request.POST.get("pitch", "")
        )
        tell(request, asked.notice)
        if "another" in request.POST:
            return redirect(reverse("join", args=[reader.campaign.pk], query={"unclaimed": ""}))
        page = (
            "applications"
            if asked.application
            else "cast"
            if character.get("npc") or character.get("unclaimed")
            else "thread"
        )
        return redirect(page, reader.campaign.pk)

    way_in = Admission(reader)
    form = CharacterForm(
        reader,
        way_in.sent_character,
        initial={"npc": "npc" in request.GET, "unclaimed": "unclaimed" in request.GET},
        **posted(request),
    )
    if "unclaimed" in request.GET:
        form.fields["name"].widget.attrs["autofocus"] = True
    unclaimed = [each for each in reader.state.party() if reader.state.is_free_to_claim(each)]
    context: dict[str, Any] = {"reader": reader, "unclaimed": unclaimed, "way_in": way_in}
    # A pitch that was typed comes back, even if a seat has come free meanwhile.
    if way_in.may_pitch or request.POST.get("pitch"):
        context["pitch_form"] = PitchForm(**posted(request))
    if "tally" in request.POST or "redraw" in request.POST or form.was_redrawn:
        # Adding up is not submitting, so a name may wait.
        form.fields["name"].required = False
        template = (
            "games/budgets.html" if "HX-Request" in request.headers and "tally" in request.POST else PAGE
        )
        return render(request, template, context | {"form": form})
    return form_page(request, PAGE, form, add, **context)
