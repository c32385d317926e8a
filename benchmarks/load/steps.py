"""Steps of load at one number of users each, and the search for the most that a site holds."""

import asyncio
import math
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from random import Random
from time import perf_counter, process_time

from anyio.from_thread import start_blocking_portal

from benchmarks.figures import ms
from benchmarks.load.active_table import USERS, ActiveTable
from benchmarks.load.open_page import FAULTS, OpenPage
from benchmarks.rig import wait_until
from games.models import Campaign

# What one table does in a minute: each user loads two pages, and each player has prose read once and posts
# every four minutes.
PAGES, READINGS, POSTS, TURNS = 2 * USERS, USERS - 1, (USERS - 1) / 4, 1 / 10
SLOW, MAY_BE_SLOW = 0.2, 0.05
SECONDS_TO_CATCH_UP = 30
STRIDE = 1.5


@dataclass
class Step:
    tables: int
    pages: list[float] = field(default_factory=list)
    done: Counter[str] = field(default_factory=Counter)
    errors: Counter[str] = field(default_factory=Counter)
    problems: list[str] = field(default_factory=list)
    own_share_of_a_core: float = 0

    @property
    def users(self) -> int:
        return self.tables * USERS

    @property
    def slow_page(self) -> float:
        """The time that 95% of the pages came within."""
        rank = math.ceil(len(self.pages) * (1 - MAY_BE_SLOW))
        return sorted(self.pages)[rank - 1] if self.pages else math.inf

    @property
    def is_held(self) -> bool:
        return self.slow_page <= SLOW and not self.errors

    def __str__(self) -> str:
        counts = ", ".join(f"{count} {what}" for what, count in (self.done + self.errors).items())
        return (
            f"{self.users} users: 95% of pages within {ms(self.slow_page)}; {counts}; "
            f"the load itself took {self.own_share_of_a_core:.0%} of a core"
        )


class Load(ExitStack):
    def __init__(self, addresses: Sequence[str], pages: int) -> None:
        super().__init__()
        self._addresses, self._pages, self._choices = addresses, pages, Random(0)
        self._campaigns = list(Campaign.objects.order_by("pk").values_list("pk", flat=True))
        self._tables: list[ActiveTable] = []
        self._seated = 0
        # The loop has a thread, since the ORM may not be used in one.
        self._run = self.enter_context(start_blocking_portal()).call
        self.callback(self._seat, 0)

    def search(self, tables: int, count: int, report: Callable[[Step], None]) -> list[Step]:
        """Strides up or down until one step holds and another does not, and then halves the gap."""
        self._seat(1)
        first = self._tables[0]
        turn = first.bots.row.turn
        self._run(self._warm_up)
        wait_until(lambda: first.bots.row.turn > turn, SECONDS_TO_CATCH_UP)
        steps: list[Step] = []
        held, failed = 0, 0
        # If nothing has held yet, it may take one more step.
        while len(steps) < (count if held else count + 1):
            tables = max(1, min(tables, len(self._campaigns)))
            if tables in (held, failed):
                break
            steps.append(self._step(tables))
            report(steps[-1])
            held, failed = (tables, failed) if steps[-1].is_held else (held, tables)
            if held and failed:
                tables = (held + failed) // 2
            else:
                tables = math.ceil(held * STRIDE) if held else math.floor(failed / STRIDE)
        return steps

    def _seat(self, count: int) -> None:
        """Opens or closes pages until just so many tables are online."""
        wanted = self._campaigns[len(self._tables) : count]
        self._tables += [ActiveTable(each, self._addresses) for each in wanted]
        for number, table in enumerate(self._tables):
            if number < count:
                table.start_a_record()
            for page in table.pages.values():
                if self._seated <= number < count:
                    self._run(page.listen, table.since)
                elif count <= number < self._seated:
                    self._run(page.leave)
            if number < count:
                wait_until(partial(_is_live, table), SECONDS_TO_CATCH_UP, pause=0.005)
        self._seated = count

    async def _warm_up(self) -> None:
        """Each web process does each kind of thing once, since the first time it compiles and imports."""
        table = self._tables[0]
        for user in table.players[: len(self._addresses)]:
            await table.pages[user].load()
            await table.pages[user].have_prose_read("I shoot at the nearest of them.")
            await table.pages[user].post("I keep my head down. [[1d6]]\n\n[action]pass[/action]")
        await table.publish()

    def _step(self, tables: int) -> Step:
        self._seat(tables)
        step = Step(tables)
        self._run(self._play, step)
        deadline = perf_counter() + SECONDS_TO_CATCH_UP

        def has_settled() -> bool:
            step.problems = [problem for table in self._tables[:tables] for problem in table.problems()]
            return not step.problems or perf_counter() > deadline

        wait_until(has_settled, pause=0.5)
        return step

    async def _play(self, step: Step) -> None:
        """Everything is begun at its own random moment, however far behind the site is."""
        choices, tables = self._choices, self._tables[: step.tables]
        start, own_start = perf_counter(), process_time()
        # With fewer pages, a single slow one would fail a step.
        seconds = 60 * self._pages / (PAGES * len(tables))

        def how_many(a_minute: float) -> int:
            return math.ceil(a_minute * len(tables) * seconds / 60)

        async def load(page: OpenPage, due: float) -> None:
            await page.load()
            step.pages.append(perf_counter() - due)

        async def post(table: ActiveTable, due: float) -> None:
            await load(await table.post(), perf_counter())

        async def attempt(what: str, work: Awaitable[None]) -> None:
            try:
                await work
                step.done[what] += 1
            except (*FAULTS, AssertionError) as error:
                step.errors[f"failed ({error!r:.60})"] += 1

        pages = [page for table in tables for page in table.pages.values()]
        unpublished = [each for each in tables if not each.has_published]
        plan: list[tuple[str, Callable[[float], Awaitable[None]]]] = [
            *(("pages", partial(load, each)) for each in choices.choices(pages, k=how_many(PAGES))),
            *(("posts", partial(post, each)) for each in choices.choices(tables, k=how_many(POSTS))),
            *(("readings", partial(_read, each)) for each in choices.choices(tables, k=how_many(READINGS))),
            *(("turns", partial(_publish, each)) for each in unpublished[: how_many(TURNS)]),
        ]
        choices.shuffle(plan)
        moments = sorted(start + choices.uniform(0, seconds) for _ in plan)
        too_many = MAY_BE_SLOW * (how_many(PAGES) + how_many(POSTS))
        async with asyncio.TaskGroup() as tasks:
            for due, (what, work) in zip(moments, plan, strict=True):
                await asyncio.sleep(due - perf_counter())
                # It cannot hold now, and more would only lengthen the queue.
                if step.errors or sum(each > SLOW for each in step.pages) > too_many:
                    break
                tasks.create_task(attempt(what, work(due)))
        step.own_share_of_a_core = (process_time() - own_start) / (perf_counter() - start)


def _is_live(table: ActiveTable) -> bool:
    return all(page.is_live for page in table.pages.values())


async def _read(table: ActiveTable, due: float) -> None:
    await table.have_prose_read()


async def _publish(table: ActiveTable, due: float) -> None:
    await table.publish()
