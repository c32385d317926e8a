"""The web process's pool, while Postgres is down or busy, and after it has dropped every connection."""

from threading import Timer

import pytest
from django.db import connection
from psycopg import OperationalError
from psycopg.errors import LockNotAvailable
from psycopg_pool import ConnectionPool

from turnpost.pool import (
    SECONDS_BEFORE_ASKING,
    give_up_soon_while_postgres_is_down,
    limit_the_wait_for_a_lock,
    renew_all_when_one_is_dead,
)


def test_the_first_request_after_a_restart_is_served(db):
    parameters = connection.get_connection_params() | {"application_name": "pooled"}
    with ConnectionPool(kwargs=parameters, min_size=8, check=ConnectionPool.check_connection) as pool:
        renew_all_when_one_is_dead(pool)
        pool.wait()
        connection.cursor().execute(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE application_name = 'pooled'"
        )

        with pool.connection(timeout=10) as renewed:
            assert renewed.execute("SELECT 1").fetchone() == (1,)


def test_a_request_does_not_wait_out_a_postgres_that_is_gone(db, tmp_path):
    with ConnectionPool(kwargs=connection.get_connection_params() | {"host": str(tmp_path)}) as pool:
        give_up_soon_while_postgres_is_down(pool)
        with pytest.raises(OperationalError, match="takes no connections"):
            pool.getconn()


def test_a_request_does_wait_for_one_that_is_only_busy(db):
    with ConnectionPool(kwargs=connection.get_connection_params(), min_size=1) as pool:
        give_up_soon_while_postgres_is_down(pool)
        taken = pool.getconn()
        Timer(2 * SECONDS_BEFORE_ASKING, pool.putconn, [taken]).start()
        with pool.connection() as awaited:
            assert awaited is taken


def test_a_request_gives_up_on_a_lock_that_is_held_too_long(db):
    pool = ConnectionPool(kwargs=connection.get_connection_params() | {"autocommit": True}, open=False)
    limit_the_wait_for_a_lock(pool, 0.05)
    connection.cursor().execute("SELECT pg_advisory_xact_lock(1)")
    with pool, pool.connection() as waiting, pytest.raises(LockNotAvailable):
        waiting.execute("SELECT pg_advisory_xact_lock(1)")
