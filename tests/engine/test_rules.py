"""Plays every scenario file in rules/."""

from pathlib import Path

import pytest

from engine.play.report import report
from engine.scenario.playing import Rehearsal
from engine.scenario.reading import read_scenario

FILES = sorted((Path(__file__).parent / "rules").rglob("*.toml"))


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_the_rule_holds_under_any_seed(path):
    rehearsal = Rehearsal(read_scenario(path.read_bytes()))
    for seed in "abc":
        turns = list(rehearsal.play(seed))
        checked = [each for turn in turns for each in turn.checked]
        assert checked
        assert [each for each in checked if not each.held] == []
        assert report(turns[-1].before, turns[-1].facts).status
