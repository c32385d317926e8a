"""Sees that a browser keeps nothing of a user who has signed out."""

from collections.abc import Callable

from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponseBase
from django.urls import reverse
from django.utils.cache import get_max_age, patch_cache_control


class LeaveNoTrace:
    """Keeps a user's pages out of the cache, and clears the browser when they leave or another signs in."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        before = request.session.get(SESSION_KEY) if request.user.is_authenticated else None
        response = self._get_response(request)
        # A picture states its own lifetime. It varies by cookie, so the next user is not shown it.
        if before and not get_max_age(response):
            patch_cache_control(response, private=True, no_store=True)
        if (before and request.session.get(SESSION_KEY) != before) or _has_left(request, response):
            # Not "cookies", which would also sign the user out of every other site under the same domain.
            response["Clear-Site-Data"] = '"cache", "storage"'
        return response


def _has_left(request: HttpRequest, response: HttpResponseBase) -> bool:
    """The session may be gone already: it has lapsed, or this is the second half of a double click."""
    is_done = request.method == "POST" and response.status_code == 302
    return is_done and request.path in (reverse("account_logout"), reverse("account_delete"))
