"""A site of the soak's own, in a new folder and on loopback, whose every process it starts itself."""

import os
import signal
import socket
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

import psutil

from turnpost.django_setup import django_loaded
from turnpost.host.child import Child, python_module
from turnpost.host.environment import given_settings, site_environment
from turnpost.host.folder import DataFolder
from turnpost.host.servers import local_servers

PROCESSES = ("web-1", "web-2", "worker-1", "worker-2", "courier", "beat")
SECONDS_UNTIL_STUCK = 90
Found = TypeVar("Found")


class Stuck(Exception):
    pass


@dataclass
class Site:
    address: str
    children: dict[str, Child]
    died_unasked: Counter[str] = field(default_factory=Counter)

    def family(self, name: str) -> list[psutil.Process]:
        parent = psutil.Process(self.children[name].pid)
        return [parent, *parent.children(recursive=True)]

    def kill(self, name: str) -> None:
        """All are frozen first, so that none can react to another's death."""
        send(self.family(name)[:1], signal.SIGSTOP)
        family = self.family(name)
        send(family, signal.SIGSTOP)
        send(family, signal.SIGKILL)

    def start_again(self, name: str) -> None:
        self.children[name].stop()
        self.children[name].start()

    def wait_for(self, what: str, look: Callable[[], Found | None], pause: float = 0.02) -> Found:
        """Meanwhile it starts again whatever has died, as `turnpost up` would."""
        deadline = time.monotonic() + SECONDS_UNTIL_STUCK
        while not (found := look()):
            if time.monotonic() > deadline:
                raise Stuck(f"Waited {SECONDS_UNTIL_STUCK} seconds for {what}.")
            for name, child in self.children.items():
                if not child.is_alive:
                    self.died_unasked[name] += 1
                    self.start_again(name)
            time.sleep(pause)
        return found


def send(processes: list[psutil.Process], number: signal.Signals) -> None:
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)


@contextmanager
def running_site(data: Path, mail_port: int) -> Iterator[Site]:
    """It loads Django in this process too, pointed at the same site."""
    # Whatever site the shell is set up for is none of the soak's business.
    for name in [*given_settings(), *(each for each in os.environ if each.startswith(("PG", "CELERY_")))]:
        del os.environ[name]
    # Without it, each of hundreds of restarts would compile the site again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    folder = DataFolder(data)
    with ExitStack() as stack:
        stack.enter_context(folder.claim())
        servers = stack.enter_context(local_servers(folder.path, {}))
        # Both web processes accept from it, so a request goes to whichever is alive.
        listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        settings = {
            "EMAIL_URL": f"smtp://127.0.0.1:{mail_port}",
            "TURNPOST_RATE_LIMITS": "off",
            "TURNPOST_URL": address,
            "TURNPOST_WORKERS": "1",
        }
        os.environ.update(site_environment(folder, settings | servers.urls))
        stack.enter_context(django_loaded(migrate=True))
        children = dict(zip(("postgres", "broker"), servers.children, strict=True))
        for name in PROCESSES:
            children[name] = stack.enter_context(_process(name, folder.path, listener))
        yield Site(address, children)


def _process(name: str, data: Path, listener: socket.socket) -> Child:
    kind = name.partition("-")[0]
    handles = [listener.fileno()] if kind == "web" else []
    command = python_module("turnpost.processes", kind, *map(str, handles))
    # Postgres shows the name beside each connection, which is how a fault finds its victim.
    child = Child(name, command, data / f"{name}.log", env=os.environ | {"PGAPPNAME": name}, pass_fds=handles)
    child.stop_signal = signal.SIGKILL
    return child
