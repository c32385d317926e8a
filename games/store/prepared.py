"""Runs a statement that Postgres has planned once for this connection."""

from collections.abc import Sequence
from typing import Any

import psycopg
from django.db import DEFAULT_DB_ALIAS, connections


def run(statement: str, values: Sequence[Any]) -> psycopg.Cursor[Any]:
    """For a statement whose text is one of a few, and whose best plan stays as the tables grow.

    Read the answer before running the same statement again.
    """
    database = connections[DEFAULT_DB_ALIAS]
    database.close_if_health_check_failed()
    database.ensure_connection()
    raw = database.connection
    # A cursor works out how to convert its values on its first run, and remembers it for the same text.
    cursors = vars(raw).setdefault("turnpost_cursors", {})
    if statement not in cursors:
        cursors[statement] = statement, psycopg.Cursor(raw)
        cursors[statement][1].format = psycopg.pq.Format.BINARY
    statement, cursor = cursors[statement]
    # Django's wrapper translates errors, and lets tests count queries.
    wrap = database.make_debug_cursor if database.queries_logged else database.make_cursor
    raw.prepare_threshold = 0
    try:
        wrap(cursor).execute(statement, values)
    finally:
        raw.prepare_threshold = None
    return cursor  # type: ignore[no-any-return]
