"""Loading Django in a command's own process, with failures put in a host's words."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module

import django
from django.conf import settings
from django.core.checks import run_checks
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command, execute_from_command_line
from django.db import OperationalError, ProgrammingError, connection, connections
from redis import RedisError

from games.store.advisory_lock import advisory_lock
from turnpost.heartbeat import silent_processes
from turnpost.host import HostError


@contextmanager
def django_loaded(*, migrate: bool) -> Iterator[None]:
    try:
        _read_settings()
        django.setup()
        if migrate:
            _migrate()
        yield
    except ImproperlyConfigured as error:
        raise HostError(str(error)) from error
    except OperationalError as error:
        raise _unusable_database(error) from error
    finally:
        if settings.configured:
            connections.close_all()


def run_django_command(arguments: Sequence[str]) -> None:
    execute_from_command_line(["turnpost manage", *arguments])


def check_settings() -> None:
    if errors := [message.msg for message in run_checks() if message.is_serious()]:
        raise HostError("\n".join(errors))


def check_broker() -> None:
    try:
        silent_processes()
    except (RedisError, ValueError) as error:
        raise HostError(f"Cannot use the broker. Check REDIS_URL. {error}") from error


def _read_settings() -> None:
    try:
        import_module("turnpost.settings")
    except ValueError as error:
        raise HostError(f"A URL or number in the environment is not understood: {error}") from error


def _migrate() -> None:
    connection.ensure_connection()
    try:
        # Several machines may be starting on one database.
        with advisory_lock("migrating", seconds_to_wait=math.inf):
            call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
    except ProgrammingError as error:
        raise _unusable_database(error) from error


def _unusable_database(error: Exception) -> HostError:
    reason = str(error).partition("\n")[0]
    return HostError(f"Cannot use the database. Check DATABASE_URL, if you set it. Postgres says: {reason}")
