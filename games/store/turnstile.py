"""Lets one worker at a time at a piece of work, on any machine. A worker that dies lets go at once."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection


@contextmanager
def alone_with(work: str, *, seconds_to_wait: float = 0) -> Iterator[bool]:
    """Gives False if another worker has it. The lock is the connection's, so it spans transactions."""
    deadline = time.monotonic() + seconds_to_wait
    while not (is_ours := _call("pg_try_advisory_lock", work)) and time.monotonic() < deadline:
        time.sleep(0.005)
    try:
        yield is_ours
    finally:
        if is_ours:
            _call("pg_advisory_unlock", work)


def _call(function: str, work: str) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {function}(hashtextextended(%s, 0))", [work])
        return bool(cursor.fetchone()[0])
