"""Quick recovery of the web process's connection pool after Postgres restarts."""

from psycopg import Connection, OperationalError
from psycopg_pool import ConnectionPool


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
