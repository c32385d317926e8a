"""Choosing what goes into the book, and sending it."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render

from games.pages.campaign_page import campaign_page, number
from games.reads.history import published_turns
from games.reads.past.book import book_response
from games.reads.reader import Reader
from games.refusals import REFUSALS, status_of


@campaign_page
def book_page(request: HttpRequest, reader: Reader) -> HttpResponse:
    return _choices(request, reader)


@campaign_page  # type: ignore[arg-type]
def download(request: HttpRequest, reader: Reader) -> HttpResponseBase:
    mechanics = request.GET.get("mechanics") == "true"
    try:
        return book_response(request, reader, mechanics, number(request, "first"), number(request, "last"))
    except REFUSALS as refusal:
        return _choices(request, reader, refusal)


def _choices(request: HttpRequest, reader: Reader, refusal: Exception | None = None) -> HttpResponse:
    context = {"reader": reader, "published": published_turns(reader), "problem": refusal}
    return render(request, "games/history/book.html", context, status=status_of(refusal) if refusal else 200)
