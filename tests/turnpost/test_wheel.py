"""The wheel, installed far from the checkout."""

import os
import pwd
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import pytest

from tests.fixtures.site import Site
from tests.games.played.remote import wait_for
from turnpost.host.postgres import VERSION
from turnpost.host.programs import programs

CHECKOUT = Path(__file__).parents[2]
UV = Path(sys.executable).with_name("uv")
SYSTEM_PYTHON = "/usr/bin/python3"


def can_step_down():
    """Root's own Python may lie in a home that nobody else can read."""
    is_new_enough = [SYSTEM_PYTHON, "-c", "import sys; sys.exit(sys.version_info < (3, 11))"]
    needs = os.geteuid() == 0 and shutil.which("setpriv") and shutil.which(SYSTEM_PYTHON)
    return bool(needs) and subprocess.run(is_new_enough).returncode == 0


@pytest.fixture
def installed():
    """A site run from the wheel, by an ordinary user wherever that can be arranged."""
    with TemporaryDirectory(dir="/tmp") as folder:
        home, step_down = Path(folder), can_step_down()
        venv = home / "venv"
        subprocess.run([UV, "build", "--quiet", "--wheel", "--out-dir", home, CHECKOUT], check=True)
        python = SYSTEM_PYTHON if step_down else sys.executable
        subprocess.run([UV, "venv", "--quiet", "--python", python, venv], check=True)
        pins = ["--constraint", CHECKOUT / "requirements.lock"]
        subprocess.run([UV, "pip", "install", "-q", "--python", venv, *pins, *home.glob("*.whl")], check=True)

        command = [venv / "bin" / "turnpost"]
        if step_down:
            user = pwd.getpwnam("nobody")
            # It gets the servers that this run has downloaded, and may keep the bytecode that it compiles.
            servers = programs(VERSION).parent
            (home / "cache" / "turnpost").mkdir(parents=True)
            (home / "cache" / "turnpost" / servers.name).symlink_to(servers)
            for each, _, _ in os.walk(home):
                os.chown(each, user.pw_uid, user.pw_gid)
            become = ["setpriv", f"--reuid={user.pw_uid}", f"--regid={user.pw_gid}", "--clear-groups"]
            command = [*become, "env", f"HOME={home}", f"XDG_CACHE_HOME={home / 'cache'}", *command]
        yield Site(home / "data", "--demo", command=command)


@pytest.mark.skipif(not os.environ.get("CI"), reason="It downloads packages. Set CI=true to run it.")
def test_the_wheel_plays_the_demos_turn_in_prose_and_serves_the_manual(installed):
    with installed as site, httpx.Client(base_url=site.url, timeout=60, trust_env=False) as visitor:
        prose, link = re.search(r"Try: (.*)\s+(http\S+)", site.output).groups()
        thread = visitor.get(link, follow_redirects=True)
        assert "Harrow Bridge" in thread.text, site.output
        files = set(re.findall(r'"(/static/[^"]+)"', thread.text))
        assert any(".css" in file for file in files)
        assert [file for file in files if visitor.get(file).status_code != 200] == []
        assert "Your first turn" in visitor.get("/help/players/start/").text

        def call(path, **body):
            address = "/api/v1" + re.search(r"/campaigns/\d+/", thread.url.path)[0] + path
            token = {"X-CSRFToken": visitor.cookies["csrftoken"]}
            answer = visitor.post(address, json=body, headers=token) if body else visitor.get(address)
            return answer.raise_for_status().json()

        assert call("pack/")["name"] == "Fifth Edition"
        hero = next(each["id"] for each in call("characters/")["results"] if each["name"] == "Hesper")
        reading = call(f"characters/{hero}/readings/", text=prose)["readings"][0]
        assert "longsword" in reading.lower()
        turn = call("posts/", text=prose, action=reading)["acts_in_turn"]
        wait_for(lambda: call("")["turn"] > turn)
        assert any(each["is_turn"] and each["rolls"] for each in call(f"posts/?turn={turn}")["results"])
    assert site.process.returncode == 0
    assert "Traceback" not in site.output
