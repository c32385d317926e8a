"""Makes every form and button act once, however often a double click, Back or a retry sends it."""

import time
from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect

from accounts.models import User
from games.writes import receipts

# A page's script may bring these up to date between two clicks, and nobody types them.
NOT_TYPED = ("csrfmiddlewaretoken", "seen", "work", "draft", "loaded", "reading", "picked", "basis")
SECONDS_OF_A_DOUBLE_CLICK = 10
DONE_ALREADY = "That had been sent already, so it was not done again."


class OncePerForm:
    """Sends a repeated form where it first led, if that answer was 201 or a redirect with no error."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if not (_is_a_form(request) and isinstance(request.user, User)):
            return self._get_response(request)
        key = _key(request)
        with transaction.atomic():
            claim = receipts.claim(request.user, key, key)
            if isinstance(claim, receipts.Answer):
                return _repeat(request, **claim.body)
            earlier = len(_notices(request))
            response = self._get_response(request)
            if response.status_code >= 500:
                transaction.set_rollback(True)
            elif done := _what_was_done(request, response, earlier):
                receipts.keep(claim, receipts.Answer(response.status_code, done))
            else:
                receipts.give_up(claim)
        return response


def _is_a_form(request: HttpRequest) -> bool:
    return request.method == "POST" and not request.path.startswith("/api/") and "once" in request.POST


def _key(request: HttpRequest) -> str:
    """Returns the request's key. It covers what was typed, so a changed text is a new request."""
    typed = [(name, values) for name, values in request.POST.lists() if name not in NOT_TYPED]
    files = [(name, each.name, each.size) for name, chosen in request.FILES.lists() for each in chosen]
    return receipts.digest(request.path, repr(typed), repr(files))


def _notices(request: HttpRequest) -> list[tuple[int, str]]:
    """Returns the messages that wait to be shown, without using them up."""
    storage: Any = messages.get_messages(request)
    found = [(each.level, str(each.message)) for each in storage]
    storage.used = False
    return found


def _what_was_done(request: HttpRequest, response: HttpResponseBase, earlier: int) -> dict[str, Any] | None:
    if response.status_code not in (201, 302):
        return None
    notices = _notices(request)[earlier:]
    if any(level == messages.ERROR for level, _ in notices):
        return None
    if response.status_code == 201:
        notices = [(messages.INFO, DONE_ALREADY)]
    return {"address": response.get("Location") or request.path, "notices": notices, "at": time.time()}


def _repeat(request: HttpRequest, address: str, notices: list[list[Any]], at: float) -> HttpResponseBase:
    """Repeats the first answer with its messages, since a browser drops it in a double click."""
    if time.time() - at > SECONDS_OF_A_DOUBLE_CLICK:
        notices = [[messages.INFO, DONE_ALREADY]]
    waiting = _notices(request)
    for level, text in notices:
        if (level, text) not in waiting:
            messages.add_message(request, level, text)
    return HttpResponseRedirect(address)
