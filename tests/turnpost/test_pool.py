"""The web process's pool, after Postgres has dropped every connection."""

from django.db import connection
from psycopg_pool import ConnectionPool

from turnpost.pool import renew_all_when_one_is_dead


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
