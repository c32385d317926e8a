"""The Python processes that `turnpost up` starts: `python -m turnpost.processes NAME`."""

import gc
import os
import socket
import warnings

import click

from turnpost.django_setup import check_broker, check_settings, django_loaded, run_django_command


@click.group()
def process() -> None:
    """One of a site's processes. Its settings come from the environment."""
    # At its usual pace, the collector walks the modules again and again while they are being imported.
    gc.set_threshold(20_000)


@process.command()
def prepare() -> None:
    """Check the settings and the servers, and migrate."""
    _workers()
    with django_loaded(migrate=True):
        check_settings()
        check_broker()


@process.command()
@click.argument("arguments", nargs=-1)
def manage(arguments: tuple[str, ...]) -> None:
    """Run one of Django's commands."""
    with django_loaded(migrate=False):
        run_django_command(arguments)


@process.command()
@click.argument("listener", type=int)
def web(listener: int) -> None:
    """Serve on an inherited socket."""
    import uvicorn

    config = uvicorn.Config(
        "turnpost.asgi:application",
        lifespan="off",
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=5,
    )
    # Uvicorn's own --fd takes every socket for a Unix one, which loses the client's address.
    uvicorn.Server(config).run(sockets=[socket.socket(fileno=listener)])


@process.command()
def worker() -> None:
    """Run the game's tasks."""
    _worker(f"--concurrency={_workers()}")


@process.command()
def courier() -> None:
    """Send mail and Discord messages."""
    # Threads, because it only waits on other servers. There is one more than mail and Discord may fill.
    _worker("--queues=notices", "--hostname=courier@%h", "--pool=threads", "--concurrency=7")


@process.command()
def clerk() -> None:
    """Run what takes minutes, such as an export, whenever no turn or page needs the processor."""
    os.nice(10)
    # Threads, because a pool of processes would take twice the memory.
    _worker("--queues=slow", "--hostname=clerk@%h", "--pool=threads", "--concurrency=2")


@process.command()
def beat() -> None:
    """Send the scheduled tasks."""
    _celery("beat", "--scheduler=turnpost.heartbeat:WatchedScheduler")


def _workers() -> int:
    count = os.environ.get("TURNPOST_WORKERS") or "2"
    if not count.isdecimal() or int(count) < 1:
        raise click.ClickException(f"TURNPOST_WORKERS must be a whole number from 1 up, not {count}.")
    return int(count)


def _worker(*options: str) -> None:
    from celery.exceptions import SecurityWarning

    # It is about running pickled tasks as root. Only JSON is accepted.
    warnings.simplefilter("ignore", SecurityWarning)
    _celery("worker", *options, "--without-gossip", "--without-mingle", "--without-heartbeat")


def _celery(*arguments: str) -> None:
    from turnpost.celery import app

    # Django's checks would load every view into a process that serves none.
    os.environ["CELERY_SKIP_CHECKS"] = "1"
    app.start(["--quiet", *arguments])


if __name__ == "__main__":
    process()
