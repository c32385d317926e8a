"""The benchmark's battles cover every game, and the work that they are charged grows evenly."""

import tomllib

import pytest

from benchmarks.battles import BATTLES
from engine.commands.resolution import resolve
from engine.packs.installed import shipped
from engine.plugins import loaded
from engine.scenario.playing import seeds_for
from engine.turn.work import TURN_BUDGET, Work

# Where each actor was once charged for everyone else.
CROWDED = ("ICRPG, with an aura on every hero", "ICRPG's innovations", "Fifth Edition")


def test_every_ruleset_and_pack_has_a_battle():
    games = [tomllib.loads(each.rules) for each in BATTLES]
    assert {each["ruleset"] for each in games} >= set(loaded())
    assert {each.get("preset") for each in games} >= {each.head.name for each in shipped().values()}


@pytest.mark.parametrize("battle", [each for each in BATTLES if each.name in CROWDED], ids=lambda e: e.name)
def test_half_a_battle_of_200_takes_under_a_tenth_of_the_budget(battle):
    [state], work = battle.second_turns(100), Work()
    resolve(state, seeds_for("", 2), None, work=work)
    assert work.done < TURN_BUDGET / 10
