"""What a row is measured on: a copy of the played campaigns, the peers, and a site's processes."""

import os
import platform
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

import httpx
import psutil
from django.conf import settings
from django.db import connection
from redis import Redis

from benchmarks import databases
from benchmarks.figures import Case
from benchmarks.installs import PEERS
from benchmarks.preparing import Prepared
from benchmarks.scale import Scale
from turnpost.host.child import Child
from turnpost.host.supervisor import LOOPBACK, PROCESSES, site_process

COPY, PEERS_COPY = "bench_copy", "bench_peer"


@dataclass(frozen=True)
class Site:
    address: str
    web: Child


@dataclass(frozen=True)
class Rig:
    prepared: Prepared

    @property
    def scale(self) -> Scale:
        return self.prepared.scale

    def describe(self) -> str:
        gigabytes = psutil.virtual_memory().total / 2**30
        postgres = databases.ask("turnpost", "SHOW server_version").split()[0]
        return (
            f"At the {self.scale.name} scale, on {os.cpu_count()} {platform.machine()} cores and "
            f"{gigabytes:.0f} GB, with Python {platform.python_version()} and Postgres {postgres}. "
            f"The load average was {os.getloadavg()[0]:.1f} at the start."
        )

    def start_afresh(self, database: str = "empty") -> None:
        """Points this process at a new copy of a prepared database, and empties the broker."""
        connection.close()
        connection.settings_dict["NAME"] = COPY
        databases.create(COPY, self.prepared.name_of(database))
        with Redis.from_url(settings.REDIS_URL) as broker:
            broker.flushdb()

    @contextmanager
    def peer(self, name: str, size: int) -> Iterator[Callable[[str], Case]]:
        """Gives the peer's cases by name. It has a copy of its prepared database, on our Postgres."""
        databases.create(PEERS_COPY, self.prepared.name_of(name))
        with subprocess.Popen(
            [PEERS.python, "-m", f"benchmarks.peers.{name}", "answer", str(size)],
            cwd=PEERS.source,
            env=databases.for_a_peer(PEERS_COPY),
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
            for child in started.values():
                # A stop in order takes seconds, and the copy is thrown away.
                child.stop_signal = signal.SIGKILL
            site = Site(f"{LOOPBACK}:{listener.getsockname()[1]}", started["web"])
            health = f"http://{site.address}/healthz"
            wait_until(lambda: httpx.get(health, timeout=120, trust_env=False).is_success)
            yield site


def on_the_copy() -> dict[str, str]:
    """The environment for a child process."""
    return os.environ | {"DATABASE_URL": databases.url_of(COPY)}


def wait_until(is_so: Callable[[], bool], seconds: float = 120, pause: float = 0.1) -> None:
    deadline = time.monotonic() + seconds
    while not is_so():
        assert time.monotonic() < deadline, f"Still waiting after {seconds} seconds."
        time.sleep(pause)
