"""Asks before a step that cannot be undone, on a page that says what the step will do."""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from games.fingerprints import fingerprint

AGREED = "agreed"
NOT_SENT_AGAIN = ("csrfmiddlewaretoken", "once", AGREED)


class Unconfirmed(Exception):
    """Raised out of a view, and answered with the page that asks."""

    def __init__(self, question: str, effects: Sequence[str], button: str, back: str) -> None:
        self.question, self.effects, self.button, self.back = question, effects, button, back
        self.digest = fingerprint(question, list(effects))


def confirm(request: HttpRequest, question: str, effects: Sequence[str], *, button: str, back: str) -> None:
    """Returns only if the user has agreed to these very effects. If they have changed, it asks again.

    Call it before the write. Agreeing sends the same form to the same address. `back` is where Cancel leads.
    """
    asked = Unconfirmed(question, effects, button, back)
    if request.POST.get(AGREED) != asked.digest:
        raise asked


class AskFirst(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Unconfirmed):
            return None
        fields = [
            (name, value)
            for name, values in request.POST.lists()
            if name not in NOT_SENT_AGAIN
            for value in values
        ]
        context = {"asked": error, "fields": fields, "has_changed": AGREED in request.POST}
        return render(request, "confirm.html", context)
