"""What play costs the one part that is not multiplied: Postgres's processor time, its disk and its WAL."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import psutil
from django.db import connection

from benchmarks.browser import Browser
from benchmarks.campaigns import LONG, played
from benchmarks.figures import Figure, ms
from benchmarks.rig import Rig

TURNS = 60
VISITS_A_TURN = 4


def postgres(rig: Rig) -> Iterator[Figure]:
    table = played(LONG)
    browsers = {user: Browser(table, user) for user in table.players}
    backend = psutil.Process(_ask("SELECT pg_backend_pid()"))
    seconds: dict[str, float] = defaultdict(float)

    @contextmanager
    def charged_to(what: str) -> Iterator[None]:
        before = sum(backend.cpu_times()[:2])
        yield
        seconds[what] += sum(backend.cpu_times()[:2]) - before

    stored = _ask("SELECT pg_database_size(current_database())")
    wal, seq, posts = _ask("SELECT pg_current_wal_lsn()"), table.row.seq, 0
    for _ in range(TURNS):
        with charged_to("visit"):
            for reader in table.players[:VISITS_A_TURN]:
                browsers[reader].visit()
        texts = table.next_posts()
        posts += len(texts)
        with charged_to("post"):
            for user, text in texts:
                browsers[user].post(text)
        with charged_to("turn"):
            table.publish()
    grown = _ask("SELECT pg_database_size(current_database())") - stored
    logged = _ask("SELECT pg_current_wal_lsn() - %s::pg_lsn", wal)
    yield Figure(
        "Postgres's processor time",
        f"{ms(seconds['visit'] / TURNS / VISITS_A_TURN)} a visit, {ms(seconds['post'] / posts)} a post, "
        f"{ms(seconds['turn'] / TURNS)} to close and publish a turn",
    )
    yield Figure(
        "A turn, with its posts",
        f"{posts / TURNS:.1f} posts, {(table.row.seq - seq) / TURNS:.0f} events, "
        f"{grown / TURNS / 1000:.0f} kB stored, {logged / TURNS / 1000:.0f} kB of WAL",
    )


def _ask(query: str, *values: Any) -> Any:
    with connection.cursor() as cursor:
        cursor.execute(query, values)
        return cursor.fetchone()[0]
