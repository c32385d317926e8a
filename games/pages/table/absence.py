"""A player's page for when they cannot post: a standing order, time away, and lending the character."""

from datetime import date, timedelta
from typing import Any

from django import forms
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from accounts.access import SignedInRequest
from accounts.forms.editing import EditForm
from engine.commands.seats import owner_of
from games.pages.campaign_page import form_page, members_page, posted, tell
from games.pages.composer_form import ProseField
from games.reads.reader import Reader
from games.reads.table import own_seat
from games.writes import absence as writes


class AbsenceForm(EditForm):
    text = ProseField(
        rows=2,
        is_bbcode=False,
        label="Standing order",
        help_text="The action in any turn that you do not post in: a move, free text, or “pass”. "
        "A turn that closes once everyone has acted does not wait for you.",
    )
    last_day = forms.DateField(
        label="Away until the end of",
        required=False,
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
        help_text="No turn waits for you, and none counts as missed. Clear the date if you are back early.",
    )
    lent_to = forms.ChoiceField(
        label="Lend the character to",
        required=False,
        help_text="They act for it and learn what it knows. It comes back when your time away ends.",
    )

    def __init__(self, members: list[str], **arguments: Any) -> None:
        super().__init__(**arguments)
        self.fields["text"].widget.attrs["data-rules"] = "standing order"
        self.fields["lent_to"].choices = [("", "Nobody"), *((name, name) for name in members)]  # type: ignore[attr-defined]


@members_page
def absence(request: SignedInRequest, reader: Reader, character_id: int) -> HttpResponse:
    state, name_of = reader.state, reader.roster.name_of
    character, order = own_seat(reader, character_id)
    seat = state.seat(character_id)
    initial = {
        "text": order,
        "last_day": seat.away_until and timezone.localdate(seat.away_until - timedelta(seconds=1)),
        "lent_to": name_of(character.member) if seat.lender else "",
    }
    others = [
        name_of(each)
        for each in state.members
        if state.has_joined(each) and each != owner_of(state, character)
    ]
    form = AbsenceForm(others, initial=initial, **posted(request))

    @transaction.atomic
    def save(text: str, last_day: date | None, lent_to: str) -> HttpResponse:
        at = request.user, reader.campaign.pk, character_id
        if "text" in form.changed_data:
            writes.set_standing_order(*at, text)
        if "last_day" in form.changed_data:
            writes.set_away(*at, last_day)
        if "lent_to" in form.changed_data:
            writes.lend(*at, lent_to or None)
        tell(request, f"Your plans for {character.name} are saved.")
        return redirect("table", reader.campaign.pk)

    return form_page(request, "games/table/absence.html", form, save, reader=reader, character=character)
