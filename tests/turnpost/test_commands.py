"""`turnpost token`, `turnpost manage` and `manage.py`, on a site that is up and on one that is down."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.fixtures.site import Site

MANAGE_PY = Path(__file__).parents[2] / "manage.py"
SHOW = ["shell", "-v", "0", "-c"]


def test_token_prints_one_word_and_nothing_else(site):
    done = site.run("token", "commands_ash")
    assert (len(done.stdout.split()), done.stderr, done.returncode) == (1, "", 0)


def test_token_explains_a_bad_name(site, refusal):
    assert "username" in refusal(site.run("token", "no / good"))


@pytest.mark.thorough
def test_manage_knows_the_address_that_the_site_is_up_at(site):
    done = site.run("manage", *SHOW, "from django.conf import settings; print(settings.SITE_URL)")
    assert done.stdout.strip() == site.url


def test_manage_passes_on_a_failure(site, refusal):
    assert "Unknown command" in refusal(site.run("manage", "no_such_command"))


@pytest.mark.thorough
def test_commands_on_a_site_that_is_down_take_turns_and_leave_it_down(tmp_path):
    site = Site(tmp_path / "data")
    with ThreadPoolExecutor() as pool:
        assert len(set(pool.map(site.token, ["ash", "bo"]))) == 2

    count = "print(User.objects.count())"
    among_the_arguments = [MANAGE_PY, "shell", "--data", site.data, "-v", "0", "-c", count]
    assert subprocess.check_output([sys.executable, *among_the_arguments], text=True) == "2\n"
    assert not (site.data / "postgres" / "postmaster.pid").exists()


@pytest.mark.parametrize("arguments", [["--help"], ["roll", "1d6"]])
def test_commands_that_need_no_site_load_neither_django_nor_celery(arguments):
    script = (
        "import sys; from turnpost.cli import main; main(sys.argv[1:], standalone_mode=False); "
        "assert not {'django', 'celery'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, *arguments], check=True)
