"""Plays a short demo of every installed ruleset, and keeps it for later versions to open.

`make kept` writes the folder of this version. A released version's is never made again.
"""

import json
import os
import shutil
from datetime import UTC, datetime, timedelta
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import time_machine
from django.test.utils import setup_test_environment

from turnpost.django_setup import django_loaded
from turnpost.host.backups import Database, write_backup
from turnpost.host.environment import visiting
from turnpost.host.folder import DataFolder

SECRET_KEY = "this-key-is-public-and-only-for-tests"
# An import refuses what has yet to happen.
PLAYED_AT = datetime(2025, 1, 6, 18, tzinfo=UTC)


def main():
    folder = Path(__file__).parent / version("turnpost")
    os.environ.update(TURNPOST_RATE_LIMITS="off", TURNPOST_SECRET_KEY=SECRET_KEY)
    with TemporaryDirectory() as data, visiting(DataFolder(Path(data))), django_loaded(migrate=True):
        from engine.ruleset.lookup import installed
        from games.archives.exporting import export_campaign
        from tests.kept import everything
        from tests.kept.playing import play_demo
        from tests.kept.recording import record_of

        # The last campaign is played through Django's test client.
        setup_test_environment()
        with time_machine.travel(PLAYED_AT) as clock:
            demos = {name: play_demo(name, lambda: clock.shift(timedelta(days=1))) for name in installed()}
            demos[everything.NAME] = everything.play_everything()
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        for ruleset, campaign in demos.items():
            (folder / f"{ruleset}.jsonl").write_bytes(b"".join(export_campaign(campaign)))
            recorded = json.dumps(record_of(campaign), indent=0, ensure_ascii=False)
            (folder / f"{ruleset}.json").write_text(recorded + "\n", encoding="utf-8")
        write_backup(Database.at(os.environ["DATABASE_URL"]), SECRET_KEY, folder / "site.zip")
    print(f"Kept {', '.join(demos)} in {folder}.")


if __name__ == "__main__":
    main()
