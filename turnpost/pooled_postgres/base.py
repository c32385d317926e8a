"""Django's pooled Postgres backend, made to fail fast in an outage and to recover at once after it."""

import time
from threading import Lock
from typing import Any

from django.db.backends.postgresql import base
from psycopg import Connection, OperationalError, pq
from psycopg.conninfo import make_conninfo
from psycopg_pool import ConnectionPool, PoolTimeout

SECONDS_FOR_A_BUSY_POOL = 10
# A row with others waiting for it takes two locks, and so up to twice as long.
SECONDS_FOR_A_LOCK: float = 5
SECONDS_BETWEEN_PINGS = 0.25


class Ping:
    """Asks whether Postgres takes connections. Requests share an answer, to spare a busy server."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._good_until, self._is_up = float("-inf"), True

    def is_up(self, parameters: dict[str, Any]) -> bool:
        known = {option.keyword.decode() for option in pq.Conninfo.get_defaults()}
        address = make_conninfo(**{name: value for name, value in parameters.items() if name in known})
        with self._lock:
            if time.monotonic() > self._good_until:
                self._is_up = pq.PGconn.ping(address.encode()) == pq.Ping.OK
                self._good_until = time.monotonic() + SECONDS_BETWEEN_PINGS
            return self._is_up


class DatabaseWrapper(base.DatabaseWrapper):
    pool: ConnectionPool
    ping = Ping()

    def get_new_connection(self, conn_params: dict[str, Any]) -> Connection:
        if not self.pool:
            return super().get_new_connection(conn_params)  # type: ignore[no-any-return]
        connection = self._borrow(conn_params)
        try:
            return self._set_up(connection)
        except OperationalError:
            # After a restart all are dead. The pool's own check would find them one by one, with pauses.
            self.pool.drain()
            return self._set_up(self._borrow(conn_params))

    def _borrow(self, parameters: dict[str, Any]) -> Connection:
        """Waits out the pool's short timeout, and then goes on waiting only if Postgres is up."""
        try:
            return super().get_new_connection(parameters)  # type: ignore[no-any-return]
        except PoolTimeout:
            if not self.ping.is_up(parameters):
                raise OperationalError("it takes no connections") from None
        return self.pool.getconn(SECONDS_FOR_A_BUSY_POOL)

    def _set_up(self, connection: Connection) -> Connection:
        """Limits the wait for a lock. The statement also shows that the connection is alive."""
        try:
            connection.autocommit = True
            # Not an option at connecting, which a pooler would refuse.
            connection.execute("SELECT set_config('lock_timeout', %s, false)", [f"{SECONDS_FOR_A_LOCK}s"])
        except OperationalError:
            self.pool.putconn(connection)
            raise
        return connection
