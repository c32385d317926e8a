"""One step of the archive row, in a new process, so that its peak memory is its own.

Arguments: the step, a folder, and the ids of a short and a long campaign. It prints their peaks and seconds.
An import takes turns with verifying the long archive, and prints those seconds too.
"""

import re
import sys
from functools import partial
from pathlib import Path

from benchmarks.figures import interleaved, mean_of, seconds_of
from engine.archive.verifying import verify

ROUNDS = 3


def export(file: Path) -> None:
    from games.archives.exporting import export_campaign

    with file.open("wb") as output:
        output.writelines(export_campaign(int(file.name)))


def check(file: Path) -> None:
    with file.open("rb") as lines:
        assert verify(lines).events


def load(file: Path) -> None:
    from accounts.usernames import user_for_name
    from games.archives.importing import import_campaign
    from games.models import Campaign

    with file.open("rb") as lines:
        loaded = import_campaign(user_for_name("importer"), lines)
    assert loaded.turn == Campaign.objects.get(pk=int(file.name)).turn


def peak_bytes() -> int:
    """Not `getrusage`, whose figure starts at that of the parent."""
    return 1024 * int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0])


def main(step: str, folder: str, *campaigns: str) -> None:
    if step != "verify":
        import django

        django.setup()
    work = {"export": export, "verify": check, "import": load}[step]
    files = [Path(folder, each) for each in campaigns]
    short, long = (partial(seconds_of, partial(work, each)) for each in files)
    short()
    short_peak = peak_bytes()
    cases = [partial(mean_of, [short] * 5), long]
    if step == "import":
        cases.append(partial(seconds_of, partial(check, files[1])))
    times = interleaved(cases, ROUNDS, warm_up=0)
    print(short_peak, peak_bytes(), *times)


if __name__ == "__main__":
    main(*sys.argv[1:])
