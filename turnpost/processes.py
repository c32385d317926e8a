"""What each of a site's Python processes does. `turnpost up` loads their code once, and forks them.

`python -m turnpost.processes NAME` runs one alone, with its settings from the environment.
Django and Celery are imported late, so that `turnpost --help` does not wait for them.
"""

import gc
import os
import socket
import sys
import warnings
from contextlib import suppress
from importlib import import_module

from setproctitle import setproctitle

from turnpost.host import HostError

# Of the processes that `turnpost up` runs only while they have work.
QUEUES = {"clerk": "slow", "courier": "notices"}
# Beside Django's apps: what more than one process needs, and would otherwise import for itself.
SHARED_MODULES = (
    "channels_redis.pubsub",
    "celery.app.amqp",
    "celery.app.control",
    "celery.app.log",
    "celery.apps.worker",
    "celery.concurrency.prefork",
    "celery.concurrency.thread",
    "celery.events.dispatcher",
    "celery.worker.components",
    "celery.worker.consumer",
    "celery.worker.strategy",
    "cffi.cparser",
    "kombu.transport.redis",
)


def take_a_title() -> None:
    """Call it before changing the environment, after which setproctitle may not find a title's place."""
    setproctitle(" ".join(["turnpost", *sys.argv[1:]]))


def load() -> None:
    """Loads what the processes share. It leaves no connection and no thread, so a fork may follow."""
    _workers()
    # At its usual pace, the collector walks the modules again and again while they are being imported.
    gc.set_threshold(20_000)
    # First, so that imports fill the gaps that parsing leaves. A fork that fills one copies its page.
    _load_the_games()
    from turnpost.django_setup import django_loaded

    with django_loaded(migrate=False):
        from turnpost.celery import app

        # `prepare` runs Django's checks, once for all.
        os.environ["CELERY_SKIP_CHECKS"] = "1"
        app.loader.import_default_modules()
        app.finalize()
        for name in SHARED_MODULES:
            # It is only a saving, so a library that has moved a module must not stop the site.
            with suppress(ImportError):
                import_module(name)


def _load_the_games() -> None:
    from engine.packs.installed import shipped
    from engine.ruleset.lookup import installed

    for ruleset in installed().values():
        ruleset.effects.catalogue  # noqa: B018
    for pack in shipped().values():
        pack.opened  # noqa: B018


def prepare() -> None:
    """Checks the settings and the servers, and migrates."""
    from turnpost.django_setup import check_broker, check_settings, django_loaded

    with django_loaded(migrate=True):
        check_settings()
        check_broker()


def manage(*arguments: str) -> None:
    from turnpost.django_setup import django_loaded, run_django_command

    with django_loaded(migrate=False):
        run_django_command(arguments)


def run(name: str, listener: int | None = None, *, with_beat: bool = False) -> None:
    """Runs one of the site's processes until it is told to stop. The web server needs a listening socket."""
    setproctitle(f"turnpost {name}")
    match name:
        case "web" if listener is not None:
            _serve(listener)
        case "worker":
            _take_tasks(name, with_beat, concurrency=_workers())
        case "courier":
            # Threads, because it only waits on other servers. It has one more than mail and Discord may fill.
            _take_tasks(name, with_beat, queues=[QUEUES[name]], pool_cls="threads", concurrency=7)
        case "clerk":
            # What takes minutes, such as an export, runs when no turn or page needs the processor.
            os.nice(10)
            _take_tasks(name, with_beat, queues=[QUEUES[name]], pool_cls="threads", concurrency=2)
        case "beat":
            # Nothing is sent to this queue.
            _take_tasks(name, True, queues=["beat"], pool_cls="solo")
        case _:
            raise HostError(f"Cannot run the process {name}.")


def has_work(name: str) -> bool:
    """Whether a task waits for the clerk or the courier."""
    from turnpost.heartbeat import has_tasks

    return has_tasks(QUEUES[name])


def run_until_idle(name: str) -> None:
    from turnpost.celery import app
    from turnpost.resting import Rest

    app.steps["consumer"].add(Rest)
    run(name)


def _serve(listener: int) -> None:
    import uvicorn

    from turnpost.pooled_postgres import use_a_pool

    use_a_pool()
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


def _workers() -> int:
    count = os.environ.get("TURNPOST_WORKERS") or "2"
    if not count.isdecimal() or int(count) < 1:
        raise HostError(f"TURNPOST_WORKERS must be a whole number from 1 up, not {count}.")
    return int(count)


def _take_tasks(name: str, with_beat: bool, **options: object) -> None:
    """Runs a Celery worker. Celery's own command would take 8 MB more."""
    from celery import signals
    from celery.exceptions import SecurityWarning

    from turnpost.beat import Beat
    from turnpost.celery import app

    # It is about running pickled tasks as root. Only JSON is accepted.
    warnings.simplefilter("ignore", SecurityWarning)
    # Its stdout holds only a line about each shutdown. The log goes to stderr.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    # Celery gives each process a title of its own as it starts.
    for started in (signals.worker_process_init, signals.worker_ready):
        started.connect(lambda **_: setproctitle(f"turnpost {name}"), weak=False)
    signals.worker_before_create_process.connect(lambda **_: gc.freeze(), weak=False)
    if with_beat:
        app.steps["consumer"].add(Beat)
    worker = app.Worker(
        hostname=f"{name}@{socket.gethostname()}",
        quiet=True,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
        **options,
    )
    worker.start()
    sys.exit(worker.exitcode)


if __name__ == "__main__":
    load()
    gc.freeze()
    run(sys.argv[1], *map(int, sys.argv[2:]))
