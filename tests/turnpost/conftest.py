"""Ways to look at a site from outside."""

import time

import pytest


@pytest.fixture
def eventually():
    def wait(condition, seconds=60):
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(0.05)

    return wait


@pytest.fixture
def refusal():
    """The message of a command that failed as it should: on stderr alone, with no traceback."""

    def message(done):
        assert done.returncode != 0
        assert done.stdout == ""
        assert "Traceback" not in done.stderr
        return done.stderr

    return message
