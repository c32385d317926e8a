"""`make bench`: measures the rows asked for, and prints the table of docs/performance.md."""

import os
import resource
import time
import traceback
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

import click
import django

from benchmarks.figures import HEADING, Figure
from benchmarks.installs import KEPT
from benchmarks.preparing import Prepared
from benchmarks.rig import Rig
from benchmarks.scale import SCALES
from turnpost.host.environment import given_settings, site_environment
from turnpost.host.folder import DataFolder
from turnpost.host.servers import local_servers


class Row(NamedTuple):
    # The row is a function of its own name, in this module of `rows`.
    module: str
    # It starts on a copy of the first.
    databases: tuple[str, ...] = ("empty",)


ROWS = {
    "page": Row("forum", ("long", "forum")),
    "reply": Row("forum", ("long", "forum")),
    "fold": Row("log", ("long", "event_store")),
    "deadline": Row("deadline", ("crowd", "earlier_crowd")),
    "actors": Row("actors"),
    "archive": Row("archive", ("archived",)),
    "stored": Row("postgres"),
    "idle": Row("idle"),
    "home": Row("home"),
    "mixed": Row("mixed", ("tables",)),
    "length": Row("length", ("long",)),
    "postgres": Row("postgres", ("long",)),
    "news": Row("live", ("long",)),
    "sockets": Row("live", ("long",)),
    "battle_map": Row("battle_map"),
    "prose": Row("prose"),
}
# The limits are still checked, and their cost is in the figures.
UNREACHABLE_RATES = {f"TURNPOST_RATE_{kind}": "1000000/minute" for kind in ("POST", "CAMPAIGN")}


@click.command()
@click.argument("rows", nargs=-1, type=click.Choice(list(ROWS)))
@click.option(
    "--full", "scale", flag_value="full", default=True, help="Use the sizes of the published figures."
)
@click.option("--quick", "scale", flag_value="quick", help="Use small sizes, to try a row out.")
@click.option("--long", "scale", flag_value="long", help="Play the long campaign for 5,000 turns.")
@click.option("--keep", is_flag=True, help="Use the prepared campaigns even if the code has changed since.")
@click.option("--data", type=Path, default=KEPT / "data", help="Where the prepared campaigns are kept.")
@click.option("--began", type=float, default=time.time, hidden=True)
def bench(rows: tuple[str, ...], scale: str, keep: bool, data: Path, began: float) -> None:
    """Measure ROWS, or all of them. It exits 1 if a target is missed."""
    # Whatever site the shell is set up for is not to be touched, and each start needs compiled bytecode.
    for name in (*given_settings(), "PYTHONDONTWRITEBYTECODE"):
        os.environ.pop(name, None)
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    folder = DataFolder(data)
    with folder.claim(), local_servers(folder.path, {}) as servers:
        os.environ.update(site_environment(folder, servers.urls | UNREACHABLE_RATES))
        django.setup()
        if not measure(rows or tuple(ROWS), Rig(Prepared(SCALES[scale], keep)), began):
            raise SystemExit(1)


def measure(rows: tuple[str, ...], rig: Rig, began: float) -> bool:
    machine, figures = rig.describe(), []
    start = _say_time("installing and starting", began)
    missing = rig.prepared.make({each for name in rows for each in ROWS[name].databases})
    start = _say_time("preparing in all, two at a time", start)
    for name in rows:
        for figure in _figures_of(name, rig, missing):
            figures.append(figure)
            click.echo(figure, err=True)
        start = _say_time(f"`{name}`", start)
    click.echo("\n".join(["", machine, "", HEADING, *map(str, figures), ""]))
    _say_time("in all", began)
    return all(each.is_met is not False for each in figures)


def _figures_of(name: str, rig: Rig, missing: set[str]) -> Iterator[Figure]:
    """A failure becomes a figure, since the other rows are still worth having."""
    row = ROWS[name]
    try:
        if lacking := missing.intersection(row.databases):
            raise RuntimeError(f"Could not prepare {', '.join(lacking)}.")
        rig.start_afresh(row.databases[0])
        yield from getattr(import_module(f"benchmarks.rows.{row.module}"), name)(rig)
    except Exception as error:
        traceback.print_exc()
        yield Figure(f"`{name}`", f"failed: {error!r:.200}", is_met=False)


def _say_time(step: str, start: float) -> float:
    click.echo(f"{time.time() - start:4.0f} s  {step}", err=True)
    return time.time()


if __name__ == "__main__":
    bench()
