"""A real `turnpost up` on a new folder: its time to start, and its memory when nobody is about."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks.figures import Figure
from benchmarks.rig import Rig

SETTLING_SECONDS = 10
SERVER_MEGABYTES = 1000


@contextmanager
def _up(folder: str, *options: str) -> Iterator[tuple[psutil.Process, float]]:
    command = [
        str(Path(sys.executable).with_name("turnpost")),
        "up",
        "--data",
        folder,
        "--port",
        "0",
        *options,
    ]
    environment = {name: os.environ[name] for name in os.environ.keys() - {"DATABASE_URL", "REDIS_URL"}}
    start = time.perf_counter()
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            assert any("Turnpost is up" in line for line in process.stdout)
            yield psutil.Process(process.pid), time.perf_counter() - start
        finally:
            process.terminate()


def idle(rig: Rig) -> Iterator[Figure]:
    with TemporaryDirectory(prefix="turnpost-bench-", dir="/tmp") as folder:
        with _up(folder) as (_, first):
            pass
        with _up(folder) as (supervisor, again):
            time.sleep(SETTLING_SECONDS)
            memories = [
                each.memory_full_info() for each in [supervisor, *supervisor.children(recursive=True)]
            ]
    shared_out, whole = (sum(getattr(each, kind) for each in memories) / 1e6 for kind in ("pss", "rss"))
    yield Figure("`turnpost up`, until it serves", f"{again:.1f} s; {first:.1f} s on a new folder")
    yield Figure(
        "Its memory when idle, with Postgres and Valkey",
        f"{shared_out:,.0f} MB (PSS); {whole:,.0f} MB if shared pages count in each process",
        target="fits 1 GB",
        is_met=shared_out < SERVER_MEGABYTES,
    )
