"""The history of one figure on a sheet."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.pages.campaign_page import campaign_page, number
from games.reads.past.why import SheetHistory
from games.reads.reader import Reader
from games.reads.sheets import seen_character

CHANGES_PER_PAGE = 25


@campaign_page
def why(request: HttpRequest, reader: Reader, character_id: int) -> HttpResponse:
    history = SheetHistory(reader, seen_character(reader, character_id))
    context = {"reader": reader, "character": history.character, "figures": list(history.figures.items())}
    if typed := request.GET.get("figure", "").strip():
        figure, before = history.figure_named(typed), number(request, "before")
        changes = history.changes(figure, before, CHANGES_PER_PAGE + 1)
        context |= {
            "figure": figure,
            "value": history.figures[figure],
            "changes": changes[:CHANGES_PER_PAGE],
            "has_earlier": len(changes) > CHANGES_PER_PAGE,
            "has_later": before is not None and history.has_changed_since(figure, before),
        }
    return render(request, "games/history/why.html", context)
