"""The web process's database backend."""

from django.conf import settings


def use_a_pool() -> None:
    """Gives this process a pool of connections. Call it before the first request.

    Under ASGI each request has a new thread, so only a pool can reuse connections. The settings cannot ask
    for one, because every process is forked with the same settings, and a worker keeps one connection.
    """
    database = settings.DATABASES["default"]
    # This backend checks each connection itself, and waits past the timeout while Postgres is up.
    database.update(ENGINE=__name__, CONN_MAX_AGE=0, CONN_HEALTH_CHECKS=False)
    # It soon gives up reconnecting in the background, where it would wait ever longer between tries.
    pool = {"min_size": 2, "max_size": 16, "timeout": 0.25, "reconnect_timeout": 1}
    database["OPTIONS"]["pool"] = pool
