"""Sees that a browser keeps nothing of a user who has signed out."""

from collections.abc import Callable

from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponseBase
from django.utils.cache import get_max_age, patch_cache_control


def clear_site_data(response: HttpResponseBase) -> None:
    # Not "cookies", which would also sign the user out of every other site under the same domain.
    response["Clear-Site-Data"] = '"cache", "storage"'


class LeaveNoTrace:
    """Keeps a user's pages out of the cache, and clears the browser when they leave or another signs in."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if not request.user.is_authenticated:
            return self._get_response(request)
        before = request.session.get(SESSION_KEY)
        response = self._get_response(request)
        # A picture states its own lifetime. It varies by cookie, so the next user is not shown it.
        if not get_max_age(response):
            patch_cache_control(response, private=True, no_store=True)
        if request.session.get(SESSION_KEY) != before:
            clear_site_data(response)
        return response
