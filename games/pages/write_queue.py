"""Queues the requests that write to one campaign, before they take a connection to Postgres.

A campaign's writes take turns at its lock anyway. While a rebuild holds that lock, they would otherwise
come to hold every connection, and stall every other campaign.
"""

import re
from collections.abc import Callable
from threading import Lock, Semaphore
from weakref import WeakValueDictionary

from django.http import HttpRequest, HttpResponseBase

from games.outages import HeldUp

AT_ONCE = 4
SECONDS_IN_THE_QUEUE: float = 5
_CAMPAIGN = re.compile(r"(?:/api/v1)?/campaigns/0*([0-9]+)/")


class WriteQueue:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self._get_response = get_response
        self._places: WeakValueDictionary[str, Semaphore] = WeakValueDictionary()
        self._looking_up = Lock()

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        campaign = request.method not in ("GET", "HEAD") and _CAMPAIGN.match(request.path_info)
        if not campaign:
            return self._get_response(request)
        with self._looking_up:
            places = self._places.setdefault(campaign[1], Semaphore(AT_ONCE))
        if not places.acquire(timeout=SECONDS_IN_THE_QUEUE):
            raise HeldUp
        try:
            return self._get_response(request)
        finally:
            places.release()
