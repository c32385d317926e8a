"""The web process's connection pool while Postgres is down or held up, and when it is back."""

import time
from contextlib import suppress
from threading import Lock

from psycopg import Connection, OperationalError, pq
from psycopg.conninfo import make_conninfo
from psycopg_pool import ConnectionPool, PoolTimeout

SECONDS_BEFORE_ASKING = 0.25
SECONDS_FOR_A_LOCK = 5


def renew_all_when_one_is_dead(pool: ConnectionPool) -> None:
    """Left alone, the pool finds its dead connections one by one, sleeping ever longer after each."""

    def check(connection: Connection) -> None:
        try:
            pool.check_connection(connection)
        except OperationalError:
            pool.drain()
            raise

    # Django passes the pool a `check` of its own, so ours cannot be given in the settings.
    pool._check = check


def give_up_soon_while_postgres_is_down(pool: ConnectionPool) -> None:
    """Left alone, the pool waits as long for a server that is gone as for one that is busy."""
    wait_for_one, asking = pool.getconn, Lock()
    assert isinstance(pool.kwargs, dict)
    # The rest of the pool's options are psycopg's own.
    known = {option.keyword.decode() for option in pq.Conninfo.get_defaults()}
    address = make_conninfo(**{name: value for name, value in pool.kwargs.items() if name in known}).encode()
    asked_at, is_down = float("-inf"), False

    def getconn(timeout: float | None = None) -> Connection:
        nonlocal asked_at, is_down
        with suppress(PoolTimeout):
            return wait_for_one(SECONDS_BEFORE_ASKING)
        # Requests share an answer, so that a busy server is not made busier.
        with asking:
            if time.monotonic() > asked_at + SECONDS_BEFORE_ASKING:
                is_down = pq.PGconn.ping(address) != pq.Ping.OK
                asked_at = time.monotonic()
        if is_down:
            raise OperationalError("it takes no connections")
        return wait_for_one(timeout)

    pool.getconn = getconn  # type: ignore[method-assign]


def limit_the_wait_for_a_lock(pool: ConnectionPool, seconds: float = SECONDS_FOR_A_LOCK) -> None:
    """A row with others waiting for it takes two locks, and so up to twice as long."""
    set_up = pool._configure

    def configure(connection: Connection) -> None:
        if set_up:
            set_up(connection)
        # Not an option at connecting, which a pooler would refuse.
        connection.execute("SELECT set_config('lock_timeout', %s, false)", [f"{seconds}s"])

    pool._configure = configure
