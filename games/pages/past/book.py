"""Choosing what goes into the book, and sending it."""

from collections.abc import AsyncIterator, Iterator

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIRequest
from django.db import connection
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header

from accounts.rate_limits import check_rate
from games.pages.campaign_page import campaign_page, number
from games.reads.history import published_turns
from games.reads.past.book import Book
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


def book_response(
    request: HttpRequest, reader: Reader, mechanics: bool, first: int | None, last: int | None
) -> StreamingHttpResponse:
    book = Book(reader, request.build_absolute_uri("/"), mechanics=mechanics, first=first, last=last)
    check_rate(reader.user, "book")
    parts = iter(book)
    return StreamingHttpResponse(
        _as_they_come(parts) if isinstance(request, ASGIRequest) else parts,
        content_type="text/html; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, book.file_name)},
    )


async def _as_they_come(parts: Iterator[str]) -> AsyncIterator[str]:
    """Under ASGI, Django would gather a plain iterator into memory before sending any of it."""

    def next_part() -> str | None:
        try:
            return next(parts, None)
        finally:
            # A slow download must not keep one of the pool's connections.
            connection.close()

    while (part := await sync_to_async(next_part)()) is not None:
        yield part
