"""Export, verify and import of a campaign ten times as long as another."""

import subprocess
from collections.abc import Iterator
from tempfile import TemporaryDirectory

from benchmarks.campaigns import MIDDLING, SHORT, played
from benchmarks.figures import Figure, times_as_long
from benchmarks.rig import Rig, on_the_copy
from turnpost.host.child import python_module

MOST_MEMORY = 1.5


def archive(rig: Rig) -> Iterator[Figure]:
    short, long = played(SHORT).row, played(MIDDLING).row
    with TemporaryDirectory() as folder:
        for step in ("export", "verify", "import"):
            command = python_module("benchmarks.archive_step", step, folder, str(short.pk), str(long.pk))
            output = subprocess.run(command, env=on_the_copy(), check=True, stdout=subprocess.PIPE).stdout
            short_time, long_time, short_peak, long_peak = map(float, output.split())
            yield times_as_long(
                f"{step.title()}, {long.seq:,} events against {short.seq:,}", long_time, short_time, 12
            )
            yield Figure(
                "Its process's peak memory",
                f"{long_peak / 1e6:.0f} MB against {short_peak / 1e6:.0f} MB",
                f"{long_peak / short_peak:.2f}× as much",
                f"at most {MOST_MEMORY}",
                long_peak <= MOST_MEMORY * short_peak,
            )
