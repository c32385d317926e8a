"""Going back to an earlier turn, offering an undone action again, and lifting the veil."""

from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.access import SignedInRequest
from engine.history.contrast import behind_the_screen
from engine.world.state import State
from games.pages.campaign_page import button, campaign_page, form_page, gm_page, number, posted
from games.pages.composer_form import ProseField
from games.pages.confirming import confirm
from games.pages.errors import signed_out
from games.reads.history import published_turns
from games.reads.past.retcons import retcons_of
from games.reads.reader import Reader
from games.writes import retcon
from games.writes.veil import lift_veil

RETCONS_ON_SHOW = 50


class RetconForm(forms.Form):
    turn = forms.IntegerField(label="Go back to the end of turn")
    reason = ProseField(rows=3, required=True, help_text="It is posted in the game thread.")
    keep_actions = forms.BooleanField(
        label="Put the next turn's actions back in",
        required=False,
        help_text="Otherwise each player is offered their old action, to use again or replace.",
    )

    def __init__(self, request: HttpRequest, reader: Reader) -> None:
        turns, asked = published_turns(reader), number(request, "turn")
        turn = max(turns.stop - 2, turns.start - 1) if asked is None else asked
        super().__init__(**posted(request), initial={"turn": turn})
        box = self.fields["turn"]
        box.widget.attrs |= {"min": turns.start - 1, "max": turns.stop - 1}
        box.help_text = f"Turn {turns.stop} is in play. {turns.start - 1} is the start of the campaign."


@campaign_page
def retcons(request: SignedInRequest, reader: Reader) -> HttpResponse:
    context: dict[str, Any] = {
        "reader": reader,
        "retcons": retcons_of(reader, RETCONS_ON_SHOW, newest_first=True),
    }
    if request.method == "POST" and not request.user.is_authenticated:
        return signed_out(request)
    if request.method != "POST" and (reader.is_finished or not reader.viewer.is_gm):
        return render(request, "games/history/retcons.html", context)

    def go_back(turn: int, reason: str, keep_actions: bool) -> HttpResponse:
        question, back = f"Go back to the end of turn {turn}?", f"{request.path}?turn={turn}"
        ask = partial(confirm, request, question, button="Undo what came after", back=back)
        post = retcon.retcon(
            request.user, reader.campaign.pk, turn, reason, keep_actions=keep_actions, ask=ask
        )
        return redirect("post", reader.campaign.pk, post)

    return form_page(request, "games/history/retcons.html", RetconForm(request, reader), go_back, **context)


@button
def offer_again(request: SignedInRequest, reader: Reader, character_id: int) -> str:
    return retcon.offer_again(request.user, reader.campaign.pk, character_id)


@gm_page
def veil(request: SignedInRequest, reader: Reader) -> HttpResponse:
    def lift() -> HttpResponse:
        if reader.is_finished and reader.state.unveiled is None:
            confirm(
                request, "Lift the veil?", _unveiled(reader.state), button="Lift the veil", back=request.path
            )
        lift_veil(request.user, reader.campaign.pk)
        messages.success(request, "The veil is lifted.")
        return redirect("history", reader.campaign.pk)

    return form_page(request, "games/history/veil.html", forms.Form(**posted(request)), lift, reader=reader)


def _unveiled(state: State) -> list[str]:
    return [
        "Everyone who may read the campaign sees your notes, your hidden rolls and the secret seeds.",
        *behind_the_screen(state),
        "The campaign cannot be reopened afterwards, though it can be forked.",
    ]
