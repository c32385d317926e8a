"""Tells a server that is out of reach, or held up, from a fault in Turnpost."""

import psycopg
from django import db

# A lost connection, and a server that is starting or stopping. The client's own errors have no code.
OUT_OF_REACH = ("08", "57P")


class HeldUp(Exception):
    """A request gave up waiting behind a campaign's other writes."""


def is_postgres_lost(error: BaseException | None) -> bool:
    """A deadlock or a full disk is an OperationalError too, but not this."""
    cause = error.__cause__ if isinstance(error, db.Error) else error
    return isinstance(cause, psycopg.OperationalError) and (cause.sqlstate or "08").startswith(OUT_OF_REACH)


def is_held_up(error: BaseException | None) -> bool:
    """Whether a request gave up waiting for a lock, in Postgres or before it got there."""
    cause = error.__cause__ if isinstance(error, db.Error) else error
    return isinstance(cause, HeldUp | psycopg.errors.LockNotAvailable)
