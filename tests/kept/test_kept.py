"""Every version's archives and database open whole, to the states and posts that were recorded then."""

from pathlib import Path
from uuid import uuid4
from zipfile import ZipFile

import psycopg
import pytest
from django.conf import settings
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from tests.fixtures.site import Site
from tests.games.archives.moving import exported, imported, verified
from tests.games.played.remote import wait_for
from tests.games.table import Table
from tests.kept.recording import assert_as_recorded
from turnpost import django_setup
from turnpost.host import HostError
from turnpost.host.backups import Database, load_backup, unpacked
from turnpost.host.postgres import database_url

KEPT = Path(__file__).parent
ARCHIVES = sorted(KEPT.glob("*/*.jsonl"))
*OLDER, LAST, NEWEST = sorted(each.parent for each in KEPT.glob("*/site.zip"))


def name(path):
    return f"{path.parent.name}-{path.stem}"


@pytest.mark.django_db
@pytest.mark.parametrize("archive", ARCHIVES, ids=name)
def test_a_kept_archive_imports_as_recorded_and_plays_on(archive):
    table = imported(Table.__new__(Table), archive.read_bytes())
    assert_as_recorded(table.id, archive.with_suffix(".json"), gm=table.gm.name)
    table.gm.open()
    table.gm.publish("Years later.")
    assert verified(exported(table)).turns == verified(archive.read_bytes()).turns + 1


@pytest.fixture
def empty_database(servers):
    """Its address. It is on this run's Postgres, which saves making a cluster."""
    server, database = database_url(settings.DATA_DIR), f"kept_{uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {database}")
    return server.replace("/turnpost?", f"/{database}?")


def assert_site_as_recorded(site, version, **env):
    script = f"from tests.kept.recording import assert_site_as_recorded as check; check({version.name!r})"
    site.run("manage", "shell", "-c", script, check=True, PYTHONPATH=str(KEPT.parents[1]), **env)


def load(version, database):
    """Leaves the database as that version left it. `turnpost restore` would migrate it too."""
    with unpacked(version / "site.zip") as (sql, _):
        load_backup(Database.at(database), sql)


@pytest.mark.parametrize("version", OLDER, ids=lambda each: each.name)
def test_an_older_site_is_upgraded_by_the_first_command(version, empty_database, tmp_path):
    load(version, empty_database)
    assert_site_as_recorded(Site(tmp_path / "data"), version, DATABASE_URL=empty_database)


def test_the_last_releases_site_upgrades_by_being_started(empty_database, tmp_path):
    load(LAST, empty_database)
    with psycopg.connect(empty_database, autocommit=True) as database:
        (old,) = database.execute("SELECT max(projection_version) FROM games_campaign").fetchone()
        with Site(tmp_path / "data", DATABASE_URL=empty_database) as site:
            assert site.get("/campaigns/1/", follow_redirects=True).status_code == 200
            outdated = "SELECT id FROM games_campaign WHERE projection_version = %s"
            wait_for(lambda: not database.execute(outdated, [old]).fetchall(), seconds=120)
            assert_site_as_recorded(site, LAST)
    assert site.output.startswith("Upgrading the site's data")
    assert "Traceback" not in site.output


def test_the_newest_site_is_restored_backed_up_and_restored_again_as_recorded(empty_database, tmp_path):
    site, kept = Site(tmp_path / "data"), NEWEST / "site.zip"
    backup, cut, there = tmp_path / "backup.zip", tmp_path / "cut.zip", {"DATABASE_URL": empty_database}
    site.run("restore", kept, check=True, **there)
    site.run("backup", backup, check=True, **there)
    assert backup.stat().st_mode & 0o777 == 0o600
    assert ZipFile(backup).read("secret-key") == ZipFile(kept).read("secret-key")

    cut.write_bytes(backup.read_bytes()[:-100])
    assert "is damaged" in site.run("restore", cut, "--replace", **there).stderr
    assert "is not empty" in site.run("restore", backup, **there).stderr
    site.run("restore", backup, "--replace", check=True, **there)
    assert_site_as_recorded(site, NEWEST, **there)


def test_the_data_of_a_newer_version_is_refused(db):
    MigrationRecorder(connection).record_applied("games", "9999_to_come")
    with pytest.raises(HostError, match="from a newer Turnpost"):
        django_setup.migrate_database()
