"""The documented example ruleset, which has the targets, flags and interrupts that the bundled ones lack."""

import pytest

from engine import plugins
from tests.engine.documented import blocks


@pytest.fixture
def duel(monkeypatch):
    module = {}
    exec(blocks("writing-a-ruleset.md", "python")[0], module)
    monkeypatch.setitem(plugins.loaded(), "duel", module["Duel"]())
    return module["Duel"]
