"""A real `turnpost up` on a new folder: its time to start, and its memory once everyone has gone."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import httpx
import psutil

from benchmarks.figures import Figure
from benchmarks.rig import Rig, wait_until
from engine.plugins import loaded
from turnpost.resting import SECONDS_UNTIL_REST

TURNPOST = str(Path(sys.executable).with_name("turnpost"))
SETTLING_SECONDS = SECONDS_UNTIL_REST + 4
MOST_MEGABYTES = 400
FIFTH_EDITION = {"ruleset": "freeform", "preset": "Fifth Edition"}
PROSE = "Ash has had enough of talk, and swings hard at the bandit."


@dataclass(frozen=True)
class Up:
    process: psutil.Process
    address: str
    seconds_to_start: float

    def megabytes(self) -> float:
        """PSS, which divides a shared page among the processes that share it."""
        total = 0
        for each in [self.process, *self.process.children(recursive=True)]:
            total += each.memory_full_info().pss
        return total / 1e6


def _environment() -> dict[str, str]:
    return {name: os.environ[name] for name in os.environ.keys() - {"DATABASE_URL", "REDIS_URL"}}


@contextmanager
def _up(folder: str) -> Iterator[Up]:
    command = [TURNPOST, "up", "--data", folder, "--port", "0"]
    start = time.perf_counter()
    with subprocess.Popen(command, env=_environment(), stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            line = next(each for each in process.stdout if each.startswith("Turnpost is up at"))
            yield Up(psutil.Process(process.pid), line.split()[4], time.perf_counter() - start)
        finally:
            process.terminate()


def _play(client: httpx.Client) -> None:
    """Plays a turn in each game. All are resolved at once, so that each process of the worker has some."""

    def call(path: str, **body: object) -> Any:
        return client.post(f"/api/v1/campaigns/{path}", json=body).raise_for_status().json()

    client.get("/").raise_for_status()
    campaigns = []
    for game in [{"ruleset": name} for name in loaded()] + [FIFTH_EDITION] * 4:
        campaigns.append(call("", title="Idle", **game))
        key, items = campaigns[-1]["id"], ["Longsword"] if "preset" in game else []
        ash = call(f"{key}/characters/", name="Ash", items=items)["id"]
        call(f"{key}/characters/", name="Bandit", npc=True)
        reading = call(f"{key}/characters/{ash}/readings/", text=PROSE)["readings"][0]
        call(f"{key}/posts/", text=PROSE, action=reading, character=ash)
    for campaign in campaigns:
        call(f"{campaign['id']}/turns/1/resolve/", publish=True)
    addresses = [f"/api/v1/campaigns/{each['id']}/" for each in campaigns]
    wait_until(lambda: all(client.get(each).json()["turn"] == 2 for each in addresses))
    for campaign in campaigns:
        client.get(campaign["url"], follow_redirects=True).raise_for_status()


def idle(rig: Rig) -> Iterator[Figure]:
    with TemporaryDirectory(prefix="turnpost-bench-", dir="/tmp") as folder:
        with _up(folder) as new:
            asking = [TURNPOST, "token", "ash", "--data", folder]
            token = subprocess.check_output(asking, env=_environment(), text=True).strip()
        with _up(folder) as site:
            untouched = site.megabytes()
            headers = {"Authorization": f"Token {token}"}
            with httpx.Client(base_url=site.address, headers=headers, timeout=60, trust_env=False) as client:
                _play(client)
            time.sleep(SETTLING_SECONDS)
            played = site.megabytes()
    yield Figure(
        "`turnpost up`, until it serves",
        f"{site.seconds_to_start:.1f} s; {new.seconds_to_start:.1f} s on a new folder",
    )
    yield Figure(
        "Its idle memory with Postgres and Valkey, after a turn in prose in each ruleset and Fifth Edition",
        f"{played:,.0f} MB (PSS); {untouched:,.0f} MB when it has just started",
        target=f"at most {MOST_MEGABYTES} MB",
        is_met=played <= MOST_MEGABYTES,
    )
