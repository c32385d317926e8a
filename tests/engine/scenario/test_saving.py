"""A campaign written as a scenario file reads back as the same game."""

import pytest

from engine.commands.campaign import StartCampaign
from engine.events import fold
from engine.ruleset.lookup import installed
from engine.scenario.reading import read_scenario
from engine.scenario.saving import scenario_of, write_scenario
from engine.scenario.setting_up import set_up
from engine.turn.seeds import Seeds
from engine.world.state import State

BUNDLED = {name: file for ruleset in installed().values() for name, file in ruleset.adventures.items()}

BUNDLED["a sheet that the rules add to"] = b"""
ruleset = "icrpg"
[[characters]]
name = "Ash"
sheet = { life_form = "Dwarf", type = "Mage" }
stats = { str = 2 }
items = ["Common Shield", "Wild Power"]
then = ["gains 70 Odd Pebble", "max hp = 30", "stat luck = 2"]
pools = { hp = 12 }
"""


def started(file):
    scenario = read_scenario(file)
    state = fold(State(), StartCampaign(scenario.title, scenario.ruleset).decide(State()))
    return fold(state, set_up(state, scenario, Seeds(b"a", b"b"), 0))


@pytest.mark.parametrize("name", BUNDLED)
def test_a_bundled_adventure_saved_with_its_world_starts_the_same_game(name):
    first = started(BUNDLED[name])
    second = started(write_scenario(scenario_of(first, with_world=True)).encode())
    for part in "options", "own", "characters", "rooms", "timers", "screen":
        assert getattr(second, part) == getattr(first, part), part
