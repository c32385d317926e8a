"""From Publish to the news on websockets, on a site's real processes."""

import asyncio
import json
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from time import perf_counter

import httpx
import psutil
from anyio.from_thread import start_blocking_portal
from websockets.asyncio.client import ClientConnection, connect

from accounts.models import User
from accounts.tokens import issue_token
from benchmarks.bots import Table
from benchmarks.browser import Browser
from benchmarks.campaigns import played
from benchmarks.figures import Figure, interleaved, ms, times_as_long
from benchmarks.rig import Rig, Site, wait_until
from games.models import Desk, Notice

PATIENCE = 60


class Audience(ExitStack):
    """A GM at the API, and a websocket for each reader."""

    def __init__(self, site: Site, table: Table) -> None:
        super().__init__()
        self.site, self.table = site, table
        self.sockets: list[ClientConnection] = []
        # The loop has a thread, so that the sockets answer the server's pings while the bots play.
        self.run = self.enter_context(start_blocking_portal()).call
        token = {"Authorization": f"Token {issue_token(table.gm, 'bench')}"}
        self.gm = httpx.AsyncClient(
            base_url=f"http://{site.address}", headers=token, timeout=PATIENCE, trust_env=False
        )
        self.callback(self.run, self._leave)

    def seat(self, readers: list[User]) -> None:
        for user in readers:
            self.run(self._listen, Browser(self.table, user).cookie)

    def empty_trip(self) -> list[float]:
        return self._trip(f"/empty/{self.table.id}/", {}, self.table.row.seq)

    def publish(self) -> list[float]:
        """The bots act and the GM looks over the draft. The clock starts at Publish."""
        table = self.table
        table.post_actions()
        turn = table.row.turn
        url = f"/api/v1/campaigns/{table.id}/turns/{turn}/resolve/"
        self.run(self.gm.post, url).raise_for_status()
        wait_until(Desk.objects.filter(campaign_id=table.id, due_at=None).exists, pause=0.02)
        times = self._trip(url, {"publish": True, "narration": table.narration()}, table.row.seq + 1)
        assert table.row.turn == turn + 1
        return times

    def _trip(self, url: str, body: dict[str, object], seq: int) -> list[float]:
        """The seconds from the request until each socket has heard of `seq`."""
        wait_until(lambda: not Notice.objects.filter(due_at__isnull=False).exists(), pause=0.02)
        self.run(self._fall_quiet)

        async def trip() -> list[float]:
            start = perf_counter()
            async with asyncio.timeout(PATIENCE):
                heard = asyncio.gather(*(_hear(each, seq) for each in self.sockets))
                (await self.gm.post(url, json=body)).raise_for_status()
                return [moment - start for moment in await heard]

        return self.run(trip)

    async def _listen(self, cookie: str) -> None:
        url = f"ws://{self.site.address}/ws/campaigns/{self.table.id}/"
        socket = await connect(url, additional_headers={"Cookie": cookie}, proxy=None, ping_interval=None)
        self.sockets.append(socket)
        await _hear(socket, 0)

    async def _fall_quiet(self) -> None:
        """Reads the hints of what went before, until none comes for a while."""

        async def drain(socket: ClientConnection) -> None:
            with suppress(TimeoutError):
                while True:
                    await asyncio.wait_for(socket.recv(), 0.1 + len(self.sockets) / 500)

        await asyncio.gather(*map(drain, self.sockets))

    async def _leave(self) -> None:
        await asyncio.gather(self.gm.aclose(), *(each.close() for each in self.sockets))


async def _hear(socket: ClientConnection, seq: int) -> float:
    while (hint := json.loads(await socket.recv()))["kind"] != "log" or hint["seq"] < seq:
        pass
    return perf_counter()


def news(rig: Rig) -> Iterator[Figure]:
    table = played("short")
    with rig.site() as site, Audience(site, table) as audience:
        audience.seat(table.players)
        cases = [lambda: max(audience.publish()), lambda: max(audience.empty_trip())]
        ours, empty = interleaved(cases, rig.scale.rounds(11), warm_up=2)
    yield times_as_long("Publish to six players' websockets, against an empty task", ours, empty, 5)


def sockets(rig: Rig) -> Iterator[Figure]:
    count = rig.scale.sockets
    table = played("short")
    onlookers = [User.objects.create_user(f"reader-{each}") for each in range(len(table.players), count)]
    with rig.site() as site, Audience(site, table) as audience:
        web = psutil.Process(site.web.pid)
        audience.seat(table.players)
        audience.publish()
        before = web.memory_info().rss
        audience.seat(onlookers)
        heard = audience.publish()
        each = (web.memory_info().rss - before) / len(onlookers)
    told, first, last = len(heard), min(heard), max(heard)
    yield Figure(
        f"{count:,} signed-in websockets on one campaign",
        f"{told:,} told, from {ms(first)} to {ms(last)} after Publish; {each / 1000:.0f} kB each",
        target="all told",
        is_met=told == count,
    )
