"""Resolve my list: closing or publishing the turns of several campaigns at once."""

import re

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from accounts.access import SignedInRequest, signed_in
from games.reads.directory import desks_of
from games.writes.many_turns import ListedTurn, resolve_many


@signed_in
def resolve_list(request: SignedInRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "games/desk/list.html", {"desks": desks_of(request.user)})
    ticked = filter(
        None, (re.fullmatch(r"(\d{1,9}):(\d{1,9}):(.*)", each) for each in request.POST.getlist("turn"))
    )
    publish = request.POST.get("do") == "publish"
    turns = [ListedTurn(int(each[1]), int(each[2]), publish, each[3]) for each in ticked]
    titles = {view.reader.campaign.pk: view.reader.state.title for view in desks_of(request.user)}
    refusals = resolve_many(request.user, turns)
    for turn, refusal in zip(turns, refusals, strict=True):
        if refusal:
            messages.error(request, f"{titles.get(turn.campaign, 'A campaign')}: {refusal}")
    if done := refusals.count(""):
        verb = "sent to be published" if publish else "closed and sent to be drafted"
        messages.success(request, f"{done} turn{' was' if done == 1 else 's were'} {verb}.")
    elif not turns:
        messages.warning(request, "Tick the campaigns first.")
    return redirect("resolve_list")
