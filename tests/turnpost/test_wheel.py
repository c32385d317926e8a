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
            os.chown(home, user.pw_uid, user.pw_gid)
            become = ["setpriv", f"--reuid={user.pw_uid}", f"--regid={user.pw_gid}", "--clear-groups"]
            command = [*become, "env", f"HOME={home}", f"XDG_CACHE_HOME={home / 'cache'}", *command]
        # Its processes share what the first one compiles.
        bytecode = {"PYTHONPYCACHEPREFIX": str(home / "bytecode"), "PYTHONDONTWRITEBYTECODE": ""}
        yield Site(home / "data", "--demo", command=command, **bytecode)


@pytest.mark.skipif(not os.environ.get("CI"), reason="It downloads packages. Set CI=true to run it.")
def test_the_wheel_serves_the_demo_with_its_pages_and_static_files(installed):
    with installed as site:
        sign_in_links = re.findall(rf"{site.url}/accounts/\S+", site.output)
        assert len(sign_in_links) > 1, site.output

        for path in ["/", "/accounts/login/", "/help/players/start/"]:
            page = site.get(path, follow_redirects=True)
            assert page.status_code == 200, site.output
            files = re.findall(r'"(/static/[^"]+)"', page.text)
            assert any(".css" in file for file in files)
            assert [file for file in files if site.get(file).status_code != 200] == []

        campaign = httpx.post(
            f"{site.url}/api/v1/campaigns/",
            json={"title": "Far from the checkout", "ruleset": "karma"},
            headers={"Authorization": f"Token {site.token('wheelwright')}"},
            timeout=30,
            trust_env=False,
        ).json()
        assert site.get(campaign["url"].removeprefix(site.url), follow_redirects=True).status_code == 200
    assert site.process.returncode == 0
