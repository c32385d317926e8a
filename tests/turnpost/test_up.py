"""`turnpost up`, as whoever hosts a site meets it."""

import shlex
import signal
import socket
import stat
import time
from contextlib import suppress

import httpx
import psutil
import psycopg
import pytest
from redis import Redis

from tests.fixtures.site import Site
from tests.games.played.remote import wait_for
from turnpost.celery import app
from turnpost.heartbeat import KEYS, SECONDS_BETWEEN_BEATS, SECONDS_UNTIL_MISSED
from turnpost.host.folder import DataFolder
from turnpost.processes import QUEUES

pytestmark = pytest.mark.xdist_group("up")

MARKS = {
    "web": "turnpost web",
    "courier": "turnpost courier",
    "clerk": "turnpost clerk",
    "worker": "turnpost worker",
    "valkey": "valkey-server",
    "postgres": "bin/postgres",
}


def child(site, name):
    for process in psutil.Process(site.process.pid).children():
        with suppress(psutil.NoSuchProcess):
            if MARKS[name] in " ".join(process.cmdline()):
                return process
    return None


def descendants(site):
    return psutil.Process(site.process.pid).children(recursive=True)


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def is_well(site):
    try:
        return site.get("/healthz").status_code == 200
    except httpx.TransportError:
        return False


def servers_of(site):
    return DataFolder(site.data).last_launch().local_servers


def ask(site, statement):
    with psycopg.connect(servers_of(site)["DATABASE_URL"]) as connection:
        rows = connection.execute(statement)
        return [value for (value,) in rows] if rows.description else None


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    """A site of this module's own, to be knocked about, on a path that no socket or URL would take."""
    private = tmp_path_factory.mktemp("private")
    private.chmod(0o700)
    with Site(private / ("Zoë's games, 100% " + "long " * 20)) as site:
        yield site


def call(site, name):
    """Gives work to the clerk or the courier, which run only while they have some."""
    task = {"clerk": ("games.tasks.slow_trial", [0]), "courier": ("games.tasks.deliver_mail",)}[name]
    with app.connection_for_write(servers_of(site)["REDIS_URL"].replace("unix:", "redis+socket:")) as broker:
        app.send_task(*task, connection=broker)


def running(site, name):
    if name in QUEUES:
        call(site, name)
    return wait_for(lambda: child(site, name))


@pytest.fixture
def well(awkward, eventually):
    eventually(lambda: is_well(awkward))
    return awkward


def test_the_address_is_printed_only_once_the_site_is_well(awkward):
    assert awkward.get("/healthz").json() == {"ok": True, "down": []}


def test_a_first_start_prints_no_warning_and_says_how_to_become_the_admin(awkward):
    *lines, command = awkward.output.splitlines()
    assert len(lines) == 3, awkward.output
    assert shlex.split(command)[1:] == [
        "manage",
        "sign_in_link",
        "YOURNAME",
        "--admin",
        "--data",
        str(awkward.data),
    ]


@pytest.mark.parametrize("name", QUEUES)
def test_a_process_starts_when_it_has_work_and_again_after_it_has_ended(well, name, eventually):
    assert not child(well, name)
    for _ in range(2):
        if ending := child(well, name):
            ending.terminate()
            eventually(lambda ending=ending: is_gone(ending))
        running(well, name)
        with Redis.from_url(servers_of(well)["REDIS_URL"]) as broker:
            eventually(lambda: not broker.llen(QUEUES[name]))
    assert "stopped" not in well.output


def test_only_the_web_server_is_on_the_network_and_only_on_loopback(well):
    listening = {
        f"http://{each.laddr.ip}:{each.laddr.port}"
        for process in psutil.Process(well.process.pid).children()
        for each in process.net_connections()
        if each.status == psutil.CONN_LISTEN
    }
    assert listening == {well.url}
    assert well.url.startswith("http://127.0.0.1:")


def test_the_process_that_forks_has_no_other_thread(well):
    assert psutil.Process(well.process.pid).num_threads() == 1


@pytest.mark.parametrize("name", ["web", "courier", "worker"])
def test_a_process_shares_more_memory_than_it_has_to_itself(well, name):
    memory = running(well, name).memory_full_info()
    assert memory.uss < memory.rss / 2


def test_requests_share_a_few_connections(well):
    for _ in range(10):
        assert is_well(well)
    assert 1 <= len(ask(well, "SELECT pid FROM pg_stat_activity WHERE query = 'SELECT 1'")) <= 5


@pytest.mark.parametrize("name", [".", "postgres", "valkey", "mail", "secret-key", "launch.json"])
def test_other_users_are_kept_out_of_the_data(awkward, name):
    assert stat.S_IMODE((awkward.data / name).stat().st_mode) & 0o077 == 0


def test_a_private_parent_folder_stays_private(awkward):
    assert stat.S_IMODE(awkward.data.parent.stat().st_mode) == 0o700


def test_a_second_up_on_the_same_folder_says_where_the_first_is(well, refusal):
    assert f"already running on {well.data}, at {well.url}" in refusal(well.run("up", "--port", "0"))
    assert is_well(well)


@pytest.mark.parametrize("name", MARKS)
def test_a_child_that_dies_is_started_again(well, name, eventually):
    victim = running(well, name)
    family = [victim, *victim.children()]
    victim.kill()
    eventually(lambda: all(map(is_gone, family)))
    eventually(lambda: is_well(well))
    assert running(well, name)


def test_healthz_names_a_dead_broker(well, eventually):
    supervisor = psutil.Process(well.process.pid)
    supervisor.suspend()
    try:
        child(well, "valkey").kill()
        eventually(lambda: not is_well(well))
        response = well.get("/healthz")
    finally:
        supervisor.resume()
    assert (response.status_code, response.json()["down"]) == (503, ["broker"])
    eventually(lambda: is_well(well))


def test_healthz_names_a_silent_worker_and_beat_though_the_courier_and_clerk_are_up(well):
    worker = child(well, "worker")
    assert all(running(well, name) for name in QUEUES)
    worker.suspend()
    try:
        with Redis.from_url(servers_of(well)["REDIS_URL"]) as broker:
            # Their signs would lapse by themselves, which this test need not wait for.
            assert all(0 < broker.ttl(key) <= SECONDS_UNTIL_MISSED for key in KEYS.values())
            broker.delete(*KEYS.values())
        time.sleep(SECONDS_BETWEEN_BEATS + 0.5)
        assert well.get("/healthz").json()["down"] == ["worker", "beat"]
    finally:
        worker.resume()


@pytest.mark.thorough
def test_outside_servers_replace_the_local_ones_and_other_commands_find_them(well, tmp_path):
    site = Site(tmp_path / "data", TURNPOST_URL="https://play.example.org", **servers_of(well))
    with site:
        assert (child(site, "postgres"), child(site, "valkey")) == (None, None)
        assert site.get("/healthz", headers={"Host": "play.example.org"}).status_code == 200
    assert site.process.returncode == 0
    site.token("ash")
    assert ask(well, "SELECT username FROM accounts_user") == ["ash"]
    assert not (site.data / "postgres").exists()


def test_a_busy_port_is_named(tmp_path, refusal):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        done = Site(tmp_path / "data").run("up", "--port", port)
    assert f"Port {port} is already in use" in refusal(done)


def test_a_data_folder_that_cannot_be_made_is_named(tmp_path, refusal):
    (tmp_path / "file").touch()
    done = Site(tmp_path / "data").run("up", "--data", tmp_path / "file" / "data")
    assert f"Cannot use {tmp_path / 'file' / 'data'}" in refusal(done)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "postgresql:///turnpost?host={nowhere}"),
        ("DATABASE_URL", "sqlite:///turnpost"),
        ("REDIS_URL", "unix://{nowhere}/socket"),
        ("TURNPOST_URL", "play.example.org"),
        ("TURNPOST_WORKERS", "many"),
    ],
)
def test_a_setting_that_cannot_work_is_named(awkward, tmp_path, refusal, name, value):
    env = servers_of(awkward) | {name: value.format(nowhere=tmp_path)}
    assert name in refusal(Site(tmp_path / "data").run("up", "--port", "0", **env))


def test_a_site_loses_nothing_to_hard_kills_and_then_stops_in_order(well, eventually):
    """It comes last, because it leaves the module's site down."""
    site, key = well, (well.data / "secret-key").read_text()
    ask(site, "CREATE TABLE kept (word text); INSERT INTO kept VALUES ('first')")
    orphans = descendants(site)
    site.process.kill()
    eventually(lambda: all(map(is_gone, orphans)))
    site.process.wait()

    with site:
        ask(site, "INSERT INTO kept VALUES ('second')")
        everything = [psutil.Process(site.process.pid), *descendants(site)]
        # All are frozen first, so that none can react to another's death.
        for number in (signal.SIGSTOP, signal.SIGKILL):
            for process in everything:
                with suppress(psutil.NoSuchProcess):
                    process.send_signal(number)

    with site:
        assert ask(site, "SELECT word FROM kept ORDER BY word") == ["first", "second"]
        assert (site.data / "secret-key").read_text() == key

        last_first = [running(site, name) for name in reversed(MARKS)]
        everything = descendants(site)
        site.process.send_signal(signal.SIGINT)
        while site.process.poll() is None:
            gone = [is_gone(process) for process in last_first]
            assert gone == sorted(gone)
            time.sleep(0.01)
        assert site.process.returncode == 0
        eventually(lambda: all(map(is_gone, everything)))
        assert "Traceback" not in site.output
