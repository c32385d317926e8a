"""Moving a game in: the first form, pasting sheets, and the characters' links."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.cache import never_cache

from accounts.access import SignedInRequest, signed_in
from accounts.models import User
from engine.commands.campaign import MAX_FIRST_TURN
from games.pages.campaign_page import button, form_page, gm_page, posted, tell
from games.pages.campaign_settings import NewCampaignForm
from games.pages.composer_form import ProseField
from games.pages.invited import invited_page
from games.pages.paste_preview import is_confirmed, preview_page, sheets_preview
from games.pages.pasted_actions import enter_actions
from games.reads.claim_links import claim_link, open_claim
from games.reads.packs import games_to_pick
from games.reads.reader import Reader, reader_of
from games.reads.sheets import sheets_of
from games.writes import campaigns, moving_in

EXAMPLE_SHEETS = """Name: Brannock
HP: 7/10
Str 3, Dex -1
Inventory: rope, 3 torches
Status: broken arm -1

Name: Cave Ogre (NPC)
HP: 20/20"""


def _sheets_field() -> ProseField:
    field = ProseField(
        rows=8,
        label="Sheets",
        help_text="Paste the characters as your forum has them, or a whole page of them. "
        "Secrets stay private, and you check how it was all read before anything is added.",
        is_bbcode=False,
    )
    field.widget.attrs["placeholder"] = EXAMPLE_SHEETS
    return field


class MoveInForm(NewCampaignForm):
    first_turn = forms.IntegerField(
        label="The next turn's number", min_value=1, max_value=MAX_FIRST_TURN, initial=1
    )
    recap = ProseField(3, label="The story so far", help_text="Optional. It opens the thread. BBCode works.")
    sheets = _sheets_field()

    field_order = ["title", "first_turn", "ruleset", "sheets", "recap", "access"]


class SheetsForm(forms.Form):
    pasted = _sheets_field()


# Back from the preview must fetch the page again, to get the paste that was kept.
@never_cache
@signed_in
def move_in(request: SignedInRequest) -> HttpResponse:
    form, template = MoveInForm(**posted(request)), "games/moving_in/start.html"

    def start(ruleset: str, access: str, sheets: str, **campaign: Any) -> HttpResponse:
        game, is_dry = games_to_pick()[ruleset], bool(sheets) and not is_confirmed(request, form)
        campaign |= {"ruleset": game.ruleset, "preset": game.preset}
        with moving_in.dry_run(is_dry):
            started = campaigns.start_campaign(request.user, options={"access": access}, **campaign)
            moved = moving_in.add_sheets(request.user, started.pk, sheets) if sheets else None
            if not (moved and is_dry):
                return redirect("moved_in", started.pk)
            preview = sheets_preview(reader_of(request.user, started.pk), moved)
        return preview_page(request, template, form, **preview)

    return form_page(request, template, form, start)


@never_cache
@gm_page
def moved_in(request: SignedInRequest, reader: Reader) -> HttpResponse:
    form, campaign_id = SheetsForm(**posted(request)), reader.campaign.pk

    def add(pasted: str) -> HttpResponse:
        is_dry = not is_confirmed(request, form)
        with moving_in.dry_run(is_dry):
            moved = moving_in.add_sheets(request.user, campaign_id, pasted)
            if not is_dry:
                return redirect("moved_in", campaign_id)
            preview = sheets_preview(reader_of(request.user, campaign_id), moved)
        return preview_page(request, "games/moving_in/sheets.html", form, reader=reader, **preview)

    if form.is_bound:
        return form_page(request, "games/moving_in/sheets.html", form, add, reader=reader)
    waiting = [
        (sheet, (link := claim_link(reader, sheet.character.id)) and request.build_absolute_uri(link))
        for sheet in sheets_of(reader.state, (each for each in reader.state.party() if each.unclaimed))
    ]
    return render(request, "games/moving_in/links.html", {"form": form, "reader": reader, "waiting": waiting})


@button
def keep_seat(request: SignedInRequest, reader: Reader, character_id: int) -> str:
    kept = request.POST.get("do") != "free"
    moving_in.keep_seat(request.user, reader.campaign.pk, character_id, kept=kept)
    name = reader.state.characters[character_id].name
    return f"{name} has a new link, and no other works." if kept else f"Any player may now claim {name}."


def claim_by_link(request: HttpRequest, code: str) -> HttpResponse:
    claim = open_claim(code)

    def take(user: User) -> HttpResponse:
        moving_in.claim_by_link(user, code)
        tell(request, f"You now play {claim.character.name}.")
        return redirect(claim.campaign)

    return invited_page(request, take, title=claim.campaign.title, character=claim.character.name)


urlpatterns = [
    path("campaigns/move-in/", move_in, name="move_in"),
    path("campaigns/<int:campaign_id>/move-in/", moved_in, name="moved_in"),
    path("campaigns/<int:campaign_id>/cast/<int:character_id>/keep/", keep_seat, name="keep_seat"),
    path("campaigns/<int:campaign_id>/desk/enter/", enter_actions, name="enter_actions"),
    path("claim/<str:code>/", claim_by_link, name="claim_by_link"),
]
