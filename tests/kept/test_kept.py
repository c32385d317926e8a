"""Every version's archives and database open whole, to the states and posts that were recorded then."""

from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.fixtures.site import Site
from tests.games.archives.moving import exported, imported, verified
from tests.games.table import Table
from tests.kept.recording import assert_as_recorded

KEPT = Path(__file__).parent
ARCHIVES, BACKUPS = sorted(KEPT.glob("*/*.jsonl")), sorted(KEPT.glob("*/site.zip"))


def name(path):
    return f"{path.parent.name}-{path.stem}"


@pytest.mark.django_db
@pytest.mark.parametrize("archive", ARCHIVES, ids=name)
def test_a_kept_archive_imports_as_recorded_and_plays_on(archive):
    table = imported(Table.__new__(Table), archive.read_bytes())
    assert_as_recorded(table.id, archive.with_suffix(".json"))
    table.gm.open()
    table.gm.publish("Years later.")
    assert verified(exported(table)).turns == verified(archive.read_bytes()).turns + 1


@pytest.mark.parametrize("kept", BACKUPS, ids=name)
def test_a_kept_site_is_restored_backed_up_and_restored_again_as_recorded(kept, tmp_path):
    site, backup, cut = Site(tmp_path / "data"), tmp_path / "backup.zip", tmp_path / "cut.zip"
    site.run("restore", kept, check=True)
    site.run("backup", backup, check=True)
    assert backup.stat().st_mode & 0o777 == 0o600
    assert ZipFile(backup).read("secret-key") == ZipFile(kept).read("secret-key")

    cut.write_bytes(backup.read_bytes()[:-100])
    assert "is damaged" in site.run("restore", cut, "--replace").stderr
    assert "is not empty" in site.run("restore", backup).stderr
    site.run("restore", backup, "--replace", check=True)
    script = (
        "import pathlib; from tests.kept.recording import assert_site_as_recorded; "
        f"assert_site_as_recorded(pathlib.Path({str(kept.parent)!r}))"
    )
    site.run("manage", "shell", "-c", script, check=True, PYTHONPATH=str(KEPT.parents[1]))
