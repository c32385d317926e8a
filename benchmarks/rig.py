"""What a row is measured on: a copy of the played campaigns, the peers, and a site's processes."""

import os
import platform
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import httpx
import psutil
import psycopg
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from psycopg.conninfo import conninfo_to_dict
from redis import Redis

from benchmarks.figures import Case
from turnpost.host.child import Child
from turnpost.host.supervisor import LOOPBACK, PROCESSES, site_process

# Raise the number when the bots come to play differently. The campaigns are then played again.
KEPT = "played_2"
COPY, PEERS = "bench_copy", "bench_peers"


@dataclass(frozen=True)
class Site:
    address: str
    web: Child


@dataclass(frozen=True)
class Rig:
    peers_python: Path

    @contextmanager
    def kept(self) -> Iterator[None]:
        """For playing, which is not measured. Afterwards this process works on a copy."""
        with suppress(psycopg.errors.DuplicateDatabase):
            _administer(f"CREATE DATABASE {KEPT}")
        _switch_to(KEPT)
        call_command("migrate", verbosity=0, skip_checks=True)
        connection.cursor().execute("SET synchronous_commit = off")
        yield
        connection.cursor().execute("VACUUM ANALYZE")
        _switch_to(COPY)

    def describe(self) -> str:
        gigabytes = psutil.virtual_memory().total / 2**30
        return (
            f"On {os.cpu_count()} {platform.machine()} cores and {gigabytes:.0f} GB, "
            f"with Python {platform.python_version()} and Postgres {connection.get_database_version()[0]}. "
            f"The load average was {os.getloadavg()[0]:.1f} at the start."
        )

    def start_afresh(self) -> None:
        connection.close()
        _administer(
            f"DROP DATABASE IF EXISTS {COPY} WITH (FORCE)",
            f"CREATE DATABASE {COPY} TEMPLATE {KEPT} STRATEGY FILE_COPY",
        )
        with Redis.from_url(settings.REDIS_URL) as broker:
            broker.flushdb()

    @contextmanager
    def peer(self, name: str, *sizes: int) -> Iterator[Callable[[str], Case]]:
        """Gives the peer's cases by name. It has an empty database on our Postgres."""
        _administer(f"DROP DATABASE IF EXISTS {PEERS} WITH (FORCE)", f"CREATE DATABASE {PEERS}")
        server = conninfo_to_dict(os.environ["DATABASE_URL"])
        reach = {f"PG{key.upper()}": str(server[key]) for key in ("host", "port", "user")}
        with subprocess.Popen(
            [self.peers_python, "-m", f"benchmarks.peers.{name}", *map(str, sizes)],
            cwd=Path(__file__).parents[1],
            env=reach | {"PGDATABASE": PEERS},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        ) as process:
            answers = process.stdout
            assert answers
            assert answers.readline() == "ready\n", f"The peer {name} did not start."

            def ask(case: str) -> float:
                print(case, file=process.stdin, flush=True)
                return float(answers.readline())

            yield lambda case: lambda: ask(case)

    @contextmanager
    def site(self, workers: int = 2) -> Iterator[Site]:
        """The processes of `turnpost up`, on the copy, with one more route and task: the empty trip."""
        environment = on_the_copy() | {
            "DJANGO_SETTINGS_MODULE": "benchmarks.empty_trip.settings",
            "TURNPOST_WORKERS": str(workers),
        }
        with ExitStack() as stack:
            listener = stack.enter_context(socket.create_server((LOOPBACK, 0), backlog=2048))
            started = {
                name: stack.enter_context(site_process(name, environment, listener)) for name in PROCESSES
            }
            site = Site(f"{LOOPBACK}:{listener.getsockname()[1]}", started["web"])
            health = f"http://{site.address}/healthz"
            wait_until(lambda: httpx.get(health, timeout=120, trust_env=False).is_success)
            yield site


def on_the_copy() -> dict[str, str]:
    """The environment for a child process."""
    return os.environ | {"DATABASE_URL": os.environ["DATABASE_URL"].replace("/turnpost?", f"/{COPY}?")}


def wait_until(is_so: Callable[[], bool], seconds: float = 120, pause: float = 0.1) -> None:
    deadline = time.monotonic() + seconds
    while not is_so():
        assert time.monotonic() < deadline, f"Still waiting after {seconds} seconds."
        time.sleep(pause)


def _switch_to(database: str) -> None:
    connection.close()
    connection.settings_dict["NAME"] = database


def _administer(*statements: str) -> None:
    with psycopg.connect(os.environ["DATABASE_URL"], autocommit=True) as server:
        for statement in statements:
            server.execute(statement)
