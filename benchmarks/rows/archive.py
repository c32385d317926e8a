"""Export, verify and import of a campaign ten times as long as another, and import against verify."""

import subprocess
from collections.abc import Iterator
from tempfile import TemporaryDirectory

from benchmarks.campaigns import played
from benchmarks.figures import Figure, times_as_long
from benchmarks.rig import Rig, on_the_copy
from turnpost.host.child import python_module

# Over work that is exactly linear in the events.
MOST_GROWTH = 1.2
MOST_MEMORY = 1.5


def archive(rig: Rig) -> Iterator[Figure]:
    short, long = played("short").row, played("long").row
    with TemporaryDirectory() as folder:
        for step in ("export", "verify", "import"):
            command = python_module("benchmarks.archive_step", step, folder, str(short.pk), str(long.pk))
            output = subprocess.run(command, env=on_the_copy(), check=True, stdout=subprocess.PIPE).stdout
            short_peak, long_peak, short_time, long_time, *verifying = map(float, output.split())
            if verifying:
                yield times_as_long("Import, against verifying the same archive", long_time, verifying[0], 2)
            yield times_as_long(
                f"{step.title()}, {long.seq:,} events against {short.seq:,}",
                long_time,
                short_time,
                round(MOST_GROWTH * long.seq / short.seq, 1),
            )
            yield Figure(
                "Its process's peak memory",
                f"{long_peak / 1e6:.0f} MB against {short_peak / 1e6:.0f} MB",
                f"{long_peak / short_peak:.2f}× as much",
                f"at most {MOST_MEMORY}",
                long_peak <= MOST_MEMORY * short_peak,
            )
