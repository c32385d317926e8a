"""The table: members, applications, the waitlist and the GMs."""

import re

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.access import SignedInRequest
from engine.refusal import Refusal
from games.pages.campaign_page import button, campaign_page
from games.reads.reader import Reader
from games.reads.table import TableView
from games.writes import roles, seats


@campaign_page
def table(request: HttpRequest, reader: Reader) -> HttpResponse:
    return render(request, "games/table/seats.html", {"reader": reader, "table": TableView(reader)})


@button
def put_on_waitlist(request: SignedInRequest, reader: Reader) -> None:
    seats.put_on_waitlist(request.user, reader.campaign.pk, request.POST.get("username", ""))


@button
def answer(request: SignedInRequest, reader: Reader, application_id: int) -> None:
    at, pressed = (request.user, reader.campaign.pk, application_id), request.POST.get("do", "")
    if pressed == "approve":
        seats.approve(*at)
    elif pressed == "drop":
        seats.drop_application(*at)
    elif re.fullmatch("[0-9]{1,6}", pressed):
        seats.move_in_line(*at, place=int(pressed))


@button
def change_member(request: SignedInRequest, reader: Reader) -> str | None:
    at, pressed = (request.user, reader.campaign.pk, request.POST.get("member", "")), request.POST.get("do")
    if pressed == "remove":
        roles.remove_member(*at)
    elif pressed in ("gm", "hand_over", "player"):
        roles.set_gm(*at, is_gm=pressed != "player", hand_over=pressed == "hand_over")
    else:
        raise Refusal("Choose what to do.")
    return "Done."


@button
def take_on(request: SignedInRequest, reader: Reader) -> str:
    if reader.viewer.is_gm:
        roles.still_here(request.user, reader.campaign.pk)
        return "The campaign stays yours."
    return roles.take_on(request.user, reader.campaign.pk)


@button
def bring_back(request: SignedInRequest, reader: Reader, character_id: int) -> str:
    seats.bring_back(request.user, reader.campaign.pk, character_id)
    return f"{reader.state.characters[character_id].name} is back in the game."
