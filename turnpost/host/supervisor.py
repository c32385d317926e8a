"""Bringing a whole site up, keeping it up, and stopping it in order."""

import errno
import os
import socket
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from http.client import HTTPConnection, HTTPException
from typing import NoReturn

import click

from turnpost import processes
from turnpost.host import HostError
from turnpost.host.child import Child, python_module
from turnpost.host.environment import given_settings, site_environment
from turnpost.host.folder import DataFolder, Launch
from turnpost.host.fork import Fork, ForkOnDemand
from turnpost.host.servers import local_servers

LOOPBACK = "127.0.0.1"
SECONDS_TO_GET_WELL = 120
LONGEST_PAUSE = 30
# In the order of starting. They stop in the reverse.
PROCESSES = {
    "worker": "The worker",
    "clerk": "The clerk",
    "courier": "The courier",
    "beat": "Beat",
    "web": "The web server",
}
SHARED = ("DATABASE_URL", "REDIS_URL", "TURNPOST_SECRET_KEY", "TURNPOST_URL")


@dataclass(frozen=True)
class RunningSite:
    address: str
    children: Sequence[Child]

    def manage(self, *arguments: str) -> None:
        _run_to_the_end(" ".join(arguments), partial(processes.manage, *arguments))

    def keep_up(self) -> NoReturn:
        """Starts any child that is needed and not running, pausing ever longer for one that keeps dying."""
        pause = dict.fromkeys(self.children, 0.0)
        last_start = dict.fromkeys(self.children, 0.0)
        while True:
            time.sleep(0.25)
            for child in self.children:
                since = time.monotonic() - last_start[child]
                if child.is_alive or since < pause[child]:
                    continue
                if child.has_failed:
                    _say(f"{child.name} stopped. Starting it again.")
                    is_rare = since > 2 * LONGEST_PAUSE
                    pause[child] = 1 if is_rare else min(2 * pause[child] + 1, LONGEST_PAUSE)
                elif child.has_finished:
                    pause[child] = 0
                child.stop()
                if child.is_needed():
                    last_start[child] = time.monotonic()
                    _start(child)


@contextmanager
def running_site(
    folder: DataFolder, port: int, host: str = LOOPBACK, only: Collection[str] = ()
) -> Iterator[RunningSite]:
    """Starts a site that answers /healthz, or with `only`, this machine's part of one.

    It points this process at the site and loads Django, for the site's processes to share.
    Leaving the block stops web, then the workers, then the servers.
    """
    settings, names = given_settings(), [name for name in PROCESSES if name in (only or PROCESSES)]
    if only and (missing := [name for name in SHARED if name not in settings]):
        raise HostError(f"--only joins a site that runs elsewhere. Give it that site's {', '.join(missing)}.")
    with ExitStack() as stack:
        if other := stack.enter_context(folder.claim()):
            raise HostError(
                f"Turnpost is already running on {folder.path}, at {other.address}. "
                "Stop it first, or choose another folder with --data."
            )
        listener = stack.enter_context(_listen(host, port)) if "web" in names else None
        if listener:
            host, port = LOOPBACK if host == "0.0.0.0" else host, listener.getsockname()[1]
        address = f"http://{host}:{port}" if listener else settings["TURNPOST_URL"]
        settings["TURNPOST_ADDRESS"] = address
        servers = stack.enter_context(local_servers(folder.path, settings))
        processes.take_a_title()
        os.environ.update(site_environment(folder, settings | servers.urls))
        processes.load()
        _run_to_the_end("migrate", processes.prepare)
        stack.enter_context(folder.announce(Launch(address, settings, servers.urls)))

        forks = [stack.enter_context(each) for each in _forks(names, listener)]
        if listener:
            stack.callback(listener.close)
        children = [*servers.children, *forks]
        if not only:
            _wait_until_well(host, port, children)
        yield RunningSite(address, children)


def site_process(name: str, environment: dict[str, str], listener: socket.socket | None) -> Child:
    """One of PROCESSES as a program of its own, with its own environment, not yet started."""
    handles = _handles(name, listener)
    command = python_module("turnpost.processes", name, *map(str, handles))
    return Child(PROCESSES[name], command, env=environment, pass_fds=handles)


def _forks(names: Sequence[str], listener: socket.socket | None) -> Iterator[Child]:
    for name in names:
        if name in processes.QUEUES:
            work, has_work = partial(processes.run_until_idle, name), partial(processes.has_work, name)
            yield ForkOnDemand(PROCESSES[name], work, has_work)
        # Beat needs a process of its own only on a machine that has no worker.
        elif name != "beat" or "worker" not in names:
            handles = _handles(name, listener)
            work = partial(processes.run, name, *handles, with_beat=name == "worker" and "beat" in names)
            yield Fork(PROCESSES[name], work, keep_open=handles)


def _handles(name: str, listener: socket.socket | None) -> list[int]:
    return [listener.fileno()] if name == "web" and listener else []


def _listen(host: str, port: int) -> socket.socket:
    """Opens the port here, not in the web server, so that requests queue while that restarts."""
    # The web server of a site that was killed a moment ago may still be letting go.
    deadline = time.monotonic() + 1
    while True:
        try:
            return socket.create_server((host, port), backlog=2048)
        except OSError as error:
            if error.errno == errno.EADDRNOTAVAIL:
                raise HostError(f"{host} is not an address of this machine. Check --host.") from error
            if error.errno != errno.EADDRINUSE:
                reason = os.strerror(error.errno or 0)
                raise HostError(f"Cannot use port {port}: {reason}. Choose another with --port.") from error
            if time.monotonic() > deadline:
                raise HostError(f"Port {port} is already in use. Choose another with --port.") from error
            time.sleep(0.1)


def _run_to_the_end(name: str, work: Callable[[], None]) -> None:
    """In a fork, so that its memory and its connections do not stay in this process."""
    with Fork(name, work) as child:
        status = child.wait()
    if status < 0:
        raise HostError(f"The site did not start: `{name}` was killed by signal {-status}.")
    if status:
        # The child has said why.
        raise SystemExit(status)


def _wait_until_well(host: str, port: int, children: Sequence[Child]) -> None:
    deadline = time.monotonic() + SECONDS_TO_GET_WELL
    while complaint := _complaint(host, port):
        for child in children:
            if child.has_failed:
                raise HostError(f"{child.name} stopped while the site was starting.")
        if time.monotonic() > deadline:
            raise HostError(f"The site did not start in {SECONDS_TO_GET_WELL} seconds. /healthz: {complaint}")
        time.sleep(0.1)


def _complaint(host: str, port: int) -> str | None:
    # Not urllib, which would send this through any proxy that the environment names.
    with closing(HTTPConnection(host, port, timeout=5)) as connection:
        try:
            connection.request("GET", "/healthz", headers={"Host": LOOPBACK})
            response = connection.getresponse()
            return None if response.status == 200 else f"{response.status} {response.read(200).decode()}"
        except (OSError, HTTPException) as error:
            return repr(error)


def _start(child: Child) -> None:
    try:
        child.start()
    except (HostError, OSError) as error:
        _say(error)


def _say(message: object) -> None:
    # The log may be on a disk that is full, which is no reason to stop the site.
    with suppress(OSError):
        click.echo(message, err=True)
