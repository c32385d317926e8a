"""Charts of meters and karma."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from engine.refusal import Refusal
from games.drawing.plotting import plots
from games.pages.campaign_page import campaign_page, number
from games.reads.history import published_turns
from games.reads.past.series import charts_of, turns_between
from games.reads.reader import Reader


@campaign_page
def charts(request: HttpRequest, reader: Reader) -> HttpResponse:
    asked = {name: number(request, name) for name in ("first", "last", "character")}
    context: dict[str, Any] = {"reader": reader, "asked": asked, "published": published_turns(reader)}
    try:
        found = charts_of(reader, turns_between(reader, asked["first"], asked["last"]), asked["character"])
    except Refusal as refusal:
        return render(request, "games/history/charts.html", context | {"problem": refusal}, status=400)
    drawn = [plot for chart in [*found.meters, found.karma] if chart for plot in plots(chart, found.turns)]
    return render(request, "games/history/charts.html", context | {"charts": found, "plots": drawn})
