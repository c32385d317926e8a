"""The settings that the hosting page gives a public site, and a site on more than one machine."""

import re
from pathlib import Path

import psutil
from redis import Redis

from tests.fixtures.site import TURNPOST, Site
from turnpost.host.folder import DataFolder

ROOT = Path(__file__).parents[2]


def settings_in(text):
    return dict(re.findall(r"^(\w+)=(.*)$", text, re.MULTILINE))


PUBLIC = settings_in((ROOT / "deploy" / "turnpost.env").read_text())


def test_the_page_shows_the_settings_file_as_it_is():
    assert settings_in((ROOT / "docs" / "hosting.md").read_text().split("```ini")[1]) == PUBLIC


def test_djangos_deployment_checks_find_nothing(site, tmp_path):
    servers = DataFolder(site.data).last_launch().local_servers
    done = Site(tmp_path / "data").run(
        "manage", "check", "--deploy", "--fail-level=DEBUG", **PUBLIC, **servers
    )
    assert (done.stdout, done.stderr) == ("System check identified no issues (0 silenced).\n", "")


def test_part_of_a_site_does_not_start_without_the_rest(tmp_path, refusal):
    done = Site(tmp_path / "data").run("up", "--only", "worker", **PUBLIC)
    assert "DATABASE_URL, REDIS_URL, TURNPOST_SECRET_KEY." in refusal(done)


def test_a_second_machine_runs_only_the_processes_that_it_is_given(site, tmp_path, eventually):
    shared = DataFolder(site.data).last_launch().local_servers | {"TURNPOST_SECRET_KEY": "shared"}
    # A queue of its own, which no worker empties.
    shared["REDIS_URL"] += "?db=1"
    options = "--only", "web", "--only", "beat", "--host", "127.0.0.2"
    # As under systemd, its environment holds little but its settings.
    command = ["env", "-i", *(f"{name}={value}" for name, value in (PUBLIC | shared).items()), TURNPOST]
    with Site(tmp_path / "data", *options, command=command) as second:
        assert second.url.startswith("http://127.0.0.2:")
        headers = {"Host": "play.example.org"}
        with Redis.from_url(shared["REDIS_URL"]) as broker:
            eventually(lambda: b"games.tasks.sweep" in b"".join(broker.lrange("celery", 0, -1)))
        assert second.get("/healthz", headers=headers).json()["down"] == ["worker"]
        assert second.get("/", headers=headers).headers["Location"] == "https://play.example.org/"
        started = [" ".join(each.cmdline()).strip() for each in psutil.Process(second.process.pid).children()]
        assert sorted(each for each in started if each.startswith("turnpost")) == [
            "turnpost beat",
            "turnpost web",
        ]
