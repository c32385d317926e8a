"""A crowd of campaigns on autopilot that share one deadline, here and at an earlier commit.

It asks its questions in SQL, since one of the two schemas is not that of our models.
"""

from collections.abc import Iterator
from statistics import median
from time import perf_counter
from typing import NamedTuple

import httpx

from benchmarks import databases
from benchmarks.figures import Figure, ms, times_as_fast
from benchmarks.installs import EARLIER, EARLIER_COMMIT, OURS, Install
from benchmarks.rig import COPY, Rig, wait_until
from benchmarks.sites import turnpost_up

WORKERS = 2
WAITING = "SELECT count(*) FROM games_campaign WHERE turn = 1"
PUBLISHED_ONCE = """SELECT count(*) FROM games_campaign WHERE turn = 2
    AND (SELECT count(*) FROM games_post WHERE campaign_id = games_campaign.id AND is_turn) = 1"""


class Met(NamedTuple):
    seconds: float
    published_once: int
    # The median of a visitor's pages meanwhile.
    page_seconds: float


def deadline(rig: Rig) -> Iterator[Figure]:
    crowd = rig.scale.crowd[1]
    ours = _meet_it(OURS)
    rig.start_afresh("earlier_crowd")
    earlier = _meet_it(EARLIER)
    assert earlier.published_once == crowd
    yield times_as_fast(
        f"{crowd:,} campaigns on one deadline",
        f"{crowd / ours.seconds:.1f} turns a second against {EARLIER_COMMIT}'s {crowd / earlier.seconds:.1f}",
        earlier.seconds / ours.seconds,
        3,
    )
    yield Figure(
        "Those that were published once",
        f"{ours.published_once:,}; "
        f"a page meanwhile {ms(ours.page_seconds)} against {ms(earlier.page_seconds)}",
        target="all",
        is_met=ours.published_once == crowd,
    )


def _meet_it(install: Install) -> Met:
    first = databases.ask(COPY, "SELECT min(id) FROM games_campaign")
    pages: list[float] = []
    with (
        turnpost_up(install, COPY, WORKERS) as address,
        httpx.Client(timeout=60, trust_env=False) as visitor,
        databases.connect(COPY) as server,
    ):

        def read_page() -> float:
            start = perf_counter()
            assert "<article" in visitor.get(f"http://{address}/campaigns/{first}/").text
            return perf_counter() - start

        def all_are_out() -> bool:
            if len(pages) <= perf_counter() - due:
                pages.append(read_page())
            return not server.execute(WAITING).fetchall()[0][0]

        read_page()
        server.execute("UPDATE games_schedule SET deadline_at = now()")
        due = perf_counter()
        wait_until(all_are_out, seconds=400, pause=0.2)
        seconds = perf_counter() - due
    return Met(seconds, databases.ask(COPY, PUBLISHED_ONCE), median(pages))
