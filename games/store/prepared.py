"""Runs the busiest statements on libpq itself: planned once, and in the same round trip as a BEGIN.

A cursor waits for its BEGIN to be answered, also in psycopg's own pipeline mode. That, and a cursor's
bookkeeping, came to a tenth of an append.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from psycopg import Connection, adapt, errors, generators, pq
from psycopg.abc import PQGen, Transformer
from psycopg.pq.abc import PGconn, PGresult

Rows = list[tuple[Any, ...]]


def run(statement: str, values: Sequence[Any]) -> Rows:
    """For a statement whose text is one of a few, and whose best plan stays as the tables grow.

    Each `%s` in it takes a value. It joins Django's transaction, and raises Django's errors.
    """
    database = connections[DEFAULT_DB_ALIAS]
    database.close_if_health_check_failed()
    database.ensure_connection()
    if database.queries_logged:
        database.queries_log.append({"sql": statement, "time": ""})
    # What Postgres has prepared lasts as long as the connection, which may outlive this thread's use of it.
    raw = database.connection
    if not hasattr(raw, "turnpost_plans"):
        raw.turnpost_plans = _Plans(raw)
    rows: Rows = database.make_cursor(raw.turnpost_plans).execute(statement, values)
    return rows


class _Plans:
    """Enough of a cursor for Django to wrap."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._names: dict[tuple[str, tuple[int, ...] | None], bytes] = {}
        self._converters: dict[str, Transformer] = {}

    def execute(self, statement: str, values: Sequence[Any]) -> Rows:
        if statement not in self._converters:
            self._converters[statement] = adapt.Transformer(self._connection)
        converter = self._converters[statement]
        dumped = converter.dump_sequence(values, [adapt.PyFormat.AUTO] * len(values))
        with self._connection.lock:
            try:
                results = self._connection.wait(self._round_trip(statement, dumped, converter))
            except BaseException:
                # Lost, or interrupted with answers still to come. Postgres rolls back.
                self._connection.close()
                raise
        for result in results:
            if result.status == pq.ExecStatus.FATAL_ERROR:
                raise errors.error_from_result(result, self._connection.info.encoding)
        converter.set_pgresult(results[-1])
        rows = converter.load_rows(0, results[-1].ntuples, tuple)
        converter.set_pgresult(None)
        return rows

    def _round_trip(
        self, statement: str, dumped: Sequence[Any], converter: Transformer
    ) -> PQGen[list[PGresult]]:
        libpq, key = self._connection.pgconn, (statement, converter.types)
        begins = not self._connection.autocommit and libpq.transaction_status == pq.TransactionStatus.IDLE
        is_new = key not in self._names
        name = b"turnpost_%d" % len(self._names) if is_new else self._names[key]
        libpq.enter_pipeline_mode()
        if begins:
            libpq.send_query_params(b"BEGIN", None)
        if is_new:
            libpq.send_prepare(name, _numbered(statement), converter.types)
        libpq.send_query_prepared(name, dumped, converter.formats, pq.Format.BINARY)
        results = yield from _answers(libpq, begins + is_new + 1)
        # It stays prepared even if running it has failed.
        if is_new and results[-2].status == pq.ExecStatus.COMMAND_OK:
            self._names[key] = name
        return results


def _answers(libpq: PGconn, count: int) -> PQGen[list[PGresult]]:
    libpq.pipeline_sync()
    results: list[PGresult] = []
    for _ in range(count + 1):
        results += yield from generators.execute(libpq)
    if not results or results.pop().status != pq.ExecStatus.PIPELINE_SYNC:
        raise errors.OperationalError(f"the connection is lost: {libpq.get_error_message()}")
    libpq.exit_pipeline_mode()
    return results


@cache
def _numbered(statement: str) -> bytes:
    return (statement % tuple(f"${each + 1}" for each in range(statement.count("%s")))).encode()
