"""A signed-in bot's requests, made in this process through all of the middleware."""

import secrets
from collections.abc import Callable
from time import perf_counter

from django.conf import settings
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.models import User
from benchmarks.bots import Table
from games.limits import POSTS_PER_PAGE
from games.live.access import AccessRequest, Credentials, admitted, users_behind
from games.reads.notices import unread_count


class Browser:
    """Each request checks its answer, and gives the seconds that it took."""

    def __init__(self, table: Table, user: User) -> None:
        self.table = table
        self.client = Client(headers={"host": "localhost"})
        self.client.force_login(user)
        self.last_page = ""

    @property
    def cookie(self) -> str:
        name = settings.SESSION_COOKIE_NAME
        return f"{name}={self.client.cookies[name].value}"

    def read_thread(self, query: str = "") -> float:
        return self._read(reverse("thread", args=[self.table.id]) + query, b"<article", POSTS_PER_PAGE)

    def visit(self) -> None:
        """All that opening the thread asks of the site: the page, and its two sockets' checks."""
        self.read_thread()
        credentials = Credentials(session=self.client.cookies[settings.SESSION_COOKIE_NAME].value)
        assert admitted([AccessRequest(self.table.id, credentials)])
        # The notices' socket looks for its user on connecting, and again for the count.
        assert users_behind([credentials])
        unread_count(users_behind([credentials])[credentials])

    def read_turn(self, turn: int) -> float:
        return self._read(
            reverse("past_turn", args=[self.table.id, turn]), f">Turn {turn}</a></h2>".encode(), 1
        )

    def post(self, text: str) -> float:
        url, before = reverse("write", args=[self.table.id, "game"]), self.table.row.seq
        start = perf_counter()
        response = self.client.post(url, {"once": secrets.token_urlsafe(), "seen": before, "text": text})
        seconds = perf_counter() - start
        assert response.status_code == 302, response.status_code
        assert self.table.row.seq > before
        # The page that would show the message, and so clear it, is not fetched.
        self.client.cookies.pop("messages", None)
        return seconds

    def _read(self, url: str, mark: bytes, count: int) -> float:
        start = perf_counter()
        response = self.client.get(url)
        seconds = perf_counter() - start
        assert response.content.count(mark) == count, f"{url} answered {response.status_code}."
        self.last_page = response.text
        return seconds


def queries_of(work: Callable[[], object]) -> int:
    with CaptureQueriesContext(connection) as queries:
        work()
    return len(queries)
