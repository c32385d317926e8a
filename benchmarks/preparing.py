"""The databases that rows start from. Each is kept until the code that made it changes."""

import os
import subprocess
import time
import traceback
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256

import click

from benchmarks import databases
from benchmarks.cloning import multiply
from benchmarks.installs import EARLIER, OURS, PEERS, ROOT, Install, install_earlier, install_peers
from benchmarks.scale import PEERS_POSTS, Scale

# Slowest first, so that the two cores finish together.
DATABASES = ("long", "earlier_crowd", "archived", "event_store", "forum", "tables", "crowd")
SOURCES = ("accounts", "benchmarks", "engine", "games", "templates", "turnpost")


@dataclass(frozen=True)
class Prepared:
    scale: Scale
    keeps_stale: bool

    def name_of(self, database: str) -> str:
        return f"{self.scale.name}_{database}"

    def make(self, wanted: Collection[str]) -> set[str]:
        """Returns those that could not be made."""
        if not self._make("empty"):
            return {"empty", *wanted}
        if {"event_store", "forum"} & set(wanted):
            try:
                install_peers()
            except subprocess.CalledProcessError:
                traceback.print_exc()
        names = [each for each in DATABASES if each in wanted]
        with ThreadPoolExecutor(2) as cores:
            return {
                name for name, is_made in zip(names, cores.map(self._make, names), strict=True) if not is_made
            }

    def _make(self, database: str) -> bool:
        name, start = self.name_of(database), time.monotonic()
        stamp = self._stamp_of(database)
        query = "SELECT max(shobj_description(oid, 'pg_database')) FROM pg_database WHERE datname = %s"
        had = databases.ask("turnpost", query, [name])
        if had == stamp or (had and self.keeps_stale):
            return True
        try:
            self._fill(database, name)
        except Exception:
            traceback.print_exc()
            return False
        databases.run(name, "VACUUM ANALYZE", f"COMMENT ON DATABASE {name} IS '{stamp}'")
        click.echo(f"{time.monotonic() - start:4.0f} s  preparing `{database}`", err=True)
        return True

    def _fill(self, database: str, name: str) -> None:
        scale = self.scale
        is_ours = database not in ("empty", "earlier_crowd", "event_store", "forum")
        databases.create(name, self.name_of("empty") if is_ours else "template0")
        # A copy does not inherit this, so what is measured waits for the disk.
        databases.run(name, f"ALTER DATABASE {name} SET synchronous_commit = off")
        match database:
            case "empty":
                _run(OURS, name, "-m", "django", "migrate", "--verbosity=0", "--skip-checks")
            case "event_store" | "forum":
                size = PEERS_POSTS if database == "forum" else scale.folded_events
                command = [str(PEERS.python), "-m", f"benchmarks.peers.{database}", "fill", str(size)]
                subprocess.run(command, cwd=ROOT, env=databases.for_a_peer(name), check=True)
            case "crowd" | "earlier_crowd":
                if not is_ours:
                    install_earlier()
                originals, total = scale.crowd
                script = ROOT / "benchmarks" / "crowd_originals.py"
                _run(OURS if is_ours else EARLIER, name, str(script), str(originals))
                multiply(name, total // originals)
            case _:
                _run(OURS, name, "-m", "benchmarks.playing", database, scale.name)
                if database == "tables":
                    multiply(name, scale.tables[1] // scale.tables[0])

    def _stamp_of(self, database: str) -> str:
        if database in ("earlier_crowd", "event_store", "forum"):
            return self._digest("benchmarks")
        return self._of_all_sources

    @cached_property
    def _of_all_sources(self) -> str:
        return self._digest(*SOURCES)

    @staticmethod
    def _digest(*folders: str) -> str:
        files = sorted(each for folder in folders for each in (ROOT / folder).rglob("*") if each.is_file())
        kept = (
            each
            for each in files
            if not {"__pycache__", "rows", "soak", "load"} & set(each.relative_to(ROOT).parts)
        )
        return sha256(b"".join(each.read_bytes() for each in kept)).hexdigest()


def _run(install: Install, database: str, *arguments: str) -> None:
    environment = os.environ | {"DATABASE_URL": databases.url_of(database), "PYTHONPATH": str(install.source)}
    subprocess.run([install.python, "-P", *arguments], cwd=install.source, env=environment, check=True)
