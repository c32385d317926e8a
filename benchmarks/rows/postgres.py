"""What play costs the one part that is not multiplied: Postgres's processor time, its disk and its WAL."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import psutil
from django.db import connection

from benchmarks.bots import Table
from benchmarks.browser import Browser
from benchmarks.campaigns import played
from benchmarks.figures import Figure, ms
from benchmarks.rig import Rig

TURNS = 12
VISITS_A_TURN = 4
MOST_KILOBYTES = 30
# A table's first pages are not what a turn costs.
TURNS_TO_SETTLE = 10
# Turns are days apart, so autovacuum would come round as often.
TURNS_TO_A_VACUUM = 10
# With its TOAST, its indexes, and the maps of all three.
SIZES = """SELECT json_object_agg(relname, pg_total_relation_size(oid)) FROM pg_class
    WHERE relnamespace = 'public'::regnamespace AND relkind = 'r'"""


def stored(rig: Rig) -> Iterator[Figure]:
    """In a new database, which has no free space to hide growth in."""
    total, parts = _stored_by(Table.start("stored"), rig.scale.stored_turns)
    target = f"at most {MOST_KILOBYTES} kB"
    yield Figure("Stored for each turn, with its posts", parts, "", target, total <= MOST_KILOBYTES)
    rig.start_afresh()
    _, parts = _stored_by(Table.start_with_everything("stored"), rig.scale.stored_turns // 2)
    yield Figure("The same with a battle map", parts)


def _stored_by(table: Table, turns: int) -> tuple[float, str]:
    """Returns the kilobytes that a turn adds, and a sentence that says where they go."""

    def sizes_after(count: int) -> dict[str, int]:
        for _ in range(count // TURNS_TO_A_VACUUM):
            for _ in range(TURNS_TO_A_VACUUM):
                table.play_turn()
                # Each write leaves an old version of the one row, whose space is then used again.
                connection.cursor().execute("VACUUM games_campaign")
            connection.cursor().execute("VACUUM")
        return dict(_ask(SIZES))

    before, seq = sizes_after(TURNS_TO_SETTLE), table.row.seq
    grown = {name: (size - before[name]) / turns / 1000 for name, size in sizes_after(turns).items()}
    largest = sorted(grown, key=grown.__getitem__, reverse=True)[:5]
    parts = ", ".join(f"{name.removeprefix('games_')} {grown[name]:.1f}" for name in largest)
    total = sum(grown.values())
    return total, f"{total:.1f} kB for {(table.row.seq - seq) / turns:.0f} events ({parts})"


def postgres(rig: Rig) -> Iterator[Figure]:
    table = played("long")
    browsers = {user: Browser(table, user) for user in table.players}
    backend = psutil.Process(_ask("SELECT pg_backend_pid()"))
    seconds: dict[str, float] = defaultdict(float)

    @contextmanager
    def charged_to(what: str) -> Iterator[None]:
        before = sum(backend.cpu_times()[:2])
        yield
        seconds[what] += sum(backend.cpu_times()[:2]) - before

    wal, posts, turns = _ask("SELECT pg_current_wal_lsn()"), 0, rig.scale.rounds(TURNS)
    for _ in range(turns):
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
    logged = _ask("SELECT pg_current_wal_lsn() - %s::pg_lsn", wal)
    yield Figure(
        "Postgres's processor time",
        f"{ms(seconds['visit'] / turns / VISITS_A_TURN)} a visit, {ms(seconds['post'] / posts)} a post, "
        f"{ms(seconds['turn'] / turns)} to close and publish a turn",
    )
    yield Figure("WAL for each turn, with its posts and visits", f"{logged / turns / 1000:.0f} kB")


def _ask(query: str, *values: Any) -> Any:
    with connection.cursor() as cursor:
        cursor.execute(query, values or None)
        return cursor.fetchone()[0]
