"""Loading Django in a command's own process, with failures put in a host's words."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from importlib.metadata import version

import click
import django
from django.conf import settings
from django.core.checks import run_checks
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command, execute_from_command_line
from django.db import OperationalError, ProgrammingError, connection, connections
from django.db.migrations.loader import MigrationLoader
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
            migrate_database()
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


def migrate_database() -> None:
    connection.ensure_connection()
    try:
        # Several machines may be starting on one database.
        with advisory_lock("migrating", seconds_to_wait=math.inf):
            _compare_versions()
            call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
    except ProgrammingError as error:
        raise _unusable_database(error) from error


def _compare_versions() -> None:
    """Refuses the database of a newer Turnpost, and says so when that of an older one is to be upgraded."""
    loader = MigrationLoader(connection)
    applied, known = set(loader.applied_migrations), set(loader.disk_migrations)
    if any(app in ("accounts", "games") for app, _ in applied - known):
        raise HostError(
            f"This site's data is from a newer Turnpost than {version('turnpost')}. Install the newer one, "
            "or go back to a backup from before the upgrade with `turnpost restore FILE --replace`."
        )
    if applied and known - applied:
        click.echo(f"Upgrading the site's data to Turnpost {version('turnpost')}...", err=True)


def _unusable_database(error: Exception) -> HostError:
    reason = str(error).partition("\n")[0]
    return HostError(f"Cannot use the database. Check DATABASE_URL, if you set it. Postgres says: {reason}")
