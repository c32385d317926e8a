"""The cast: claiming, portraits, passing, and karma."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.access import SignedInRequest
from engine.play.report import balances
from games.pages.campaign_page import button, campaign_page, number
from games.pages.table.asking import Ask, asking_button
from games.reads.member_changes import retirement
from games.reads.reader import Reader
from games.reads.seating.line import WantedCharacter
from games.reads.sheets import sheets_of
from games.writes import characters, members, pictures
from games.writes.seats import ask_for_seat

RETIRED_PER_PAGE = 12


@campaign_page
def cast(request: HttpRequest, reader: Reader) -> HttpResponse:
    state = reader.state
    gone = [each for each in reversed(state.characters.values()) if each.retired and each.is_npc]
    retired = Paginator(gone, RETIRED_PER_PAGE).get_page(request.GET.get("retired"))
    billed = sorted(state.billed(), key=lambda each: (each.retired, each.is_npc))
    context = {
        "reader": reader,
        "cast": sheets_of(state, [*billed, *retired] if retired.number == 1 else retired),
        "retired": retired,
        "balances": balances(state),
    }
    return render(request, "games/cast.html", context)


@button
def claim(request: SignedInRequest, reader: Reader, character_id: int) -> str:
    return ask_for_seat(request.user, reader.campaign.pk, WantedCharacter(claims=character_id)).notice


@button
def pass_turn(request: SignedInRequest, reader: Reader, character_id: int) -> str:
    return characters.pass_turn(request.user, reader.campaign.pk, character_id, number(request, "turn"))


@button
def withdraw_action(request: SignedInRequest, reader: Reader, character_id: int) -> str:
    return characters.withdraw_action(request.user, reader.campaign.pk, character_id, number(request, "turn"))


@asking_button("cast")
def retire(request: SignedInRequest, reader: Reader, ask: Ask, character_id: int) -> str:
    change = retirement(reader, character_id)
    ask(change)
    characters.retire_character(request.user, reader.campaign.pk, character_id)
    return change.done


@button
def set_portrait(request: SignedInRequest, reader: Reader, character_id: int) -> str:
    picture = request.FILES.get("picture")
    if picture is None and "remove" not in request.POST:
        return "Choose a picture first."
    pictures.set_portrait(request.user, reader.campaign.pk, character_id, picture)
    return "The portrait is set." if picture else "The portrait is removed."


@button
def set_karma(request: SignedInRequest, reader: Reader) -> str:
    members.set_karma(request.user, reader.campaign.pk, request.POST.get("karma", ""))
    return "Your karma is set, and the leaderboard says so."
