"""A GM and the two of six players who are online, and the record of what the site said it had done."""

import asyncio
import json
from collections.abc import Sequence
from itertools import cycle

from accounts.tokens import issue_token
from benchmarks.bots import Table
from benchmarks.browser import Browser
from benchmarks.load.open_page import OpenPage
from benchmarks.load.wire import request
from benchmarks.prose import sentences
from games.models import Post

USERS = 3


class ActiveTable:
    def __init__(self, campaign_id: int, addresses: Sequence[str]) -> None:
        """Its users are dealt round the web processes, so that news has to cross between them."""
        self.bots, self._addresses = Table(campaign_id), addresses
        self.players = self.bots.players[: USERS - 1]
        self.pages = {
            user: OpenPage(address, campaign_id, Browser(self.bots, user).cookie)
            for user, address in zip((self.bots.gm, *self.players), cycle(addresses))
        }
        self._token = f"Authorization: Token {issue_token(self.bots.gm, 'load')}"
        self._actions = [(user, text) for user, text in self.bots.next_posts() if user in self.players]
        row = self.bots.row
        self._turn, self.since = row.turn, row.seq
        self._one_write = asyncio.Lock()
        self._acknowledged: list[int] = []
        self._posts_sent = self._turns_sent = self._turns_acknowledged = 0
        self.has_published = False

    def start_a_record(self) -> None:
        self.since, self._acknowledged = self.bots.row.seq, []
        self._posts_sent = self._turns_sent = self._turns_acknowledged = 0

    async def have_prose_read(self) -> None:
        choices = self.bots.choices
        text = f"{sentences(choices, 200)} I drop behind the crates and shoot at the nearest of them."
        await self.pages[choices.choice(self.players)].have_prose_read(text)

    async def post(self) -> OpenPage:
        """Returns the writer's page. The actions were chosen for the first turn, so later posts have none."""
        async with self._one_write:
            if self._actions and not self.has_published:
                user, text = self._actions.pop()
            else:
                choices = self.bots.choices
                user, text = choices.choice(self.players), f"{sentences(choices)} [[3d6+1]]"
            self._posts_sent += 1
            self._acknowledged.append(await self.pages[user].post(text))
            return self.pages[user]

    async def publish(self) -> None:
        """Asks every web process at once for the same turn, which must still come out once."""
        path = f"/api/v1/campaigns/{self.bots.id}/turns/{self._turn}/resolve/"
        body = json.dumps({"publish": True, "narration": sentences(self.bots.choices)})
        async with self._one_write:
            self.has_published, self._turns_sent = True, 1
            await asyncio.gather(*(request(each, path, self._token, body, 202) for each in self._addresses))
            self._turns_acknowledged = 1

    def problems(self) -> list[str]:
        """What is wrong so far with this record. A write that got no answer may or may not be stored."""
        if not self._posts_sent and not self._turns_sent:
            return []
        rows = Post.objects.filter(campaign_id=self.bots.id, seq__gt=self.since)
        turns = set(rows.filter(is_turn=True).values_list("seq", flat=True))
        posts = set(rows.filter(is_turn=False, character__isnull=False).values_list("seq", flat=True))
        checks = {
            "a post was lost": posts.issuperset(self._acknowledged),
            "a post was stored twice": len(posts) <= self._posts_sent,
            "a turn was not published": len(turns) >= self._turns_acknowledged,
            "a turn was published twice": len(turns) <= self._turns_sent,
            "an open page missed a post": all(each.shown >= posts | turns for each in self.pages.values()),
        }
        return [problem for problem, holds in checks.items() if not holds]
