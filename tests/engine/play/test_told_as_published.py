"""An old turn is told from the log alone, in every installed ruleset."""

import pytest

from engine import plugins
from engine.commands.wording import NoteDerived, NoteWording
from engine.play.report import report
from engine.world.state import State
from tests.engine.random_play import RandomPlay


@pytest.mark.parametrize("ruleset", plugins.loaded())
def test_the_report_is_the_same_with_no_ruleset_installed(ruleset, monkeypatch):
    table = RandomPlay(ruleset, 1).run(3).table
    table.give(NoteWording())
    table.give(NoteDerived())
    live = report(State(), table.facts)
    monkeypatch.setattr(plugins, "loaded", dict)
    assert report(State(), table.facts, as_published=True) == live
