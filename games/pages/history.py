"""Any past turn, with the state as it was then."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from engine.report import balances, status_block
from engine.telling import describe_timer
from games.pages.campaign_page import campaign_page, number
from games.reads.history import past_turn, published_turns
from games.reads.posts import one_post
from games.reads.reader import Reader


@campaign_page
def history(request: HttpRequest, reader: Reader) -> HttpResponse:
    turns = published_turns(reader)
    if not turns:
        return render(request, "games/history.html", {"reader": reader})
    asked = number(request, "turn")
    return redirect("past_turn", reader.campaign.pk, asked if asked in turns else turns[-1])


@campaign_page
def turn_page(request: HttpRequest, reader: Reader, turn: int) -> HttpResponse:
    past, turns = past_turn(reader, turn), published_turns(reader)
    if past.post is None:
        return redirect("history", reader.campaign.pk)
    context = {
        "reader": reader,
        "past": past,
        "post": one_post(reader, past.post),
        "first": turns[0],
        "last": turns[-1],
        "status": status_block(past.state),
        "timers": [describe_timer(each) for each in past.state.timers.values()],
        "balances": balances(past.state),
    }
    return render(request, "games/history.html", context)
