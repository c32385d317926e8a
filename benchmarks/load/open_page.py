"""One user's tab on the game thread, which does what the page's scripts do."""

import asyncio
import json
import re
import secrets
from contextlib import suppress
from urllib.parse import urlencode

from django.conf import settings
from django.urls import reverse
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from benchmarks.load.wire import PATIENCE, WrongStatus, request
from games.limits import POSTS_PER_PAGE

CURSOR, POST = re.compile(rb'data-cursor="(\d+)"'), re.compile(rb'data-post="(\d+)"')
FAULTS = (OSError, WebSocketException, WrongStatus)
SECONDS_TO_RETRY = 1


class OpenPage:
    def __init__(self, address: str, campaign_id: int, cookie: str) -> None:
        self.address, self.campaign_id = address, campaign_id
        self.shown: set[int] = set()
        self.is_live = False
        self._csrf = secrets.token_hex(16)
        self._cookie = f"{cookie}; {settings.CSRF_COOKIE_NAME}={self._csrf}"
        self._cursor = 0
        self._listening: asyncio.Task[None] | None = None

    def listen(self, cursor: int) -> None:
        self.leave()
        self._cursor, self._listening = cursor, asyncio.create_task(self._keep_up())

    def leave(self) -> None:
        self.is_live = False
        if self._listening:
            self._listening.cancel()

    async def load(self) -> None:
        """Loads the page again, and opens its sockets again."""
        _, page = await request(self.address, reverse("thread", args=[self.campaign_id]), self._header)
        assert page.count(b"<article") == POSTS_PER_PAGE
        self.listen(self._take(page))

    async def have_prose_read(self, text: str) -> None:
        _, offered = await request(self.address, self._path("echo"), self._header, self._form(text))
        assert b"reading-moves" in offered, f"No move was offered for {text}"

    async def post(self, text: str) -> int:
        """Returns the post's number."""
        head, _ = await request(self.address, self._path("write"), self._header, self._form(text), 302)
        return int(re.findall(rb"#post-(\d+)", head)[0])

    @property
    def _header(self) -> str:
        return f"Cookie: {self._cookie}"

    def _path(self, route: str) -> str:
        return reverse(route, args=[self.campaign_id, "game"])

    def _form(self, text: str) -> str:
        return urlencode({"csrfmiddlewaretoken": self._csrf, "once": secrets.token_urlsafe(), "text": text})

    def _take(self, html: bytes) -> int:
        """Notes the posts that an answer shows, and returns its cursor."""
        self.shown.update(map(int, POST.findall(html)))
        return int(CURSOR.findall(html)[0])

    def _socket(self, path: str) -> connect:
        return connect(
            f"ws://{self.address}/ws/{path}/",
            additional_headers={"Cookie": self._cookie},
            proxy=None,
            compression=None,
            ping_interval=None,
            open_timeout=PATIENCE,
        )

    async def _keep_up(self) -> None:
        """It asks for what is new only after a hint, so a socket that has gone deaf shows."""
        while True:
            with suppress(*FAULTS):
                async with self._socket("notices"), self._socket(f"campaigns/{self.campaign_id}") as hints:
                    self.is_live, is_first = True, True
                    async for hint in hints:
                        if not is_first or json.loads(hint)["seq"] != self._cursor:
                            path = f"{self._path('updates')}?after={self._cursor}&reading={self._cursor}"
                            self._cursor = self._take((await request(self.address, path, self._header)).body)
                        is_first = False
            await asyncio.sleep(SECONDS_TO_RETRY)
