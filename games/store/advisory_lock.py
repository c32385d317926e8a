"""Lets one worker at a time run a piece of work, on any machine. A dead worker's lock is released."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

_LOCK = "SELECT pg_try_advisory_lock(hashtextextended(%s, 0))"
_UNLOCK = "SELECT pg_advisory_unlock(hashtextextended(%s, 0))"


@contextmanager
def advisory_lock(work: str, *, seconds_to_wait: float = 0) -> Iterator[bool]:
    """Takes a Postgres advisory lock on `work`, and yields whether it got it.

    The lock belongs to the connection, so it spans transactions.
    """
    deadline = time.monotonic() + seconds_to_wait
    while not (is_ours := _run(_LOCK, work)) and time.monotonic() < deadline:
        time.sleep(0.005)
    try:
        yield is_ours
    finally:
        if is_ours:
            _run(_UNLOCK, work)


def _run(statement: str, work: str) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(statement, [work])
        return bool(cursor.fetchone()[0])
