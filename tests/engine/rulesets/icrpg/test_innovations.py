"""The GM's innovations that take more than a scenario file to show."""

import pytest

from engine.events import fold
from engine.reading.consequences.lines import read_consequences
from engine.reading.consequences.writing import write_consequence
from engine.ruleset.lookup import ruleset_named
from engine.scenario.playing import Rehearsal
from engine.scenario.reading import read_scenario

ICRPG = ruleset_named("icrpg")
TABLE = """
ruleset = "icrpg"
characters = [{ name = "Ash", items = ["Great Sword", "Common Shield"] }, { name = "Ogre", npc = true }]
rooms = [{ name = "Crypt" }, { name = "Bridge" }]
timers = [{ name = "Fire", length = 9 }]
"""


def played(turns):
    rehearsal = Rehearsal(read_scenario((TABLE + turns).encode()))
    return [fold(each.before, each.facts) for each in rehearsal.play("seed")]


def test_ix8_ir15_tremors_give_11_to_16_and_start_afresh_each_round():
    states = played(
        'turns = [{ before = "target shakes 1d6" },'
        '{ before = "target -2", repeat = 50 }, { then = "target settles" }]'
    )
    *shaken, settled = (each.scene(0).values["target"] for each in states)
    assert (set(shaken), settled) == ({11, 12, 13, 14, 15, 16}, 10)


@pytest.mark.parametrize("tool", ICRPG.gm_tools, ids=lambda tool: tool.title)
def test_each_of_the_gms_forms_makes_a_consequence_that_runs(tool):
    given = {
        "who": "Ash",
        "npc": "Ogre",
        "timer": "Fire",
        "room": "Bridge",
        "name": "Doom",
        "item": "sword",
        "then": "party hp -1",
    }
    line = tool.filled_in({e.name: e.usual or given.get(e.name) or [*e.choices][-1] for e in tool.blanks})
    # The line is strict as an adjustment, so one that could not be done would be refused.
    [state] = played(f"""turns = [{{ before = "a wizard's lock appears; {line}" }}]""")
    [consequence] = read_consequences(state, line)
    assert read_consequences(state, write_consequence(state, consequence)) == (consequence,)


@pytest.mark.parametrize("unit", ["turns", "rounds"])
def test_a_length_in_dice_is_not_read_as_days(unit):
    [state] = played("[[turns]]")
    timer, effect = read_consequences(state, f"timer Fuse starts 1d4 {unit}; Ash is slow for 2d6 {unit}")
    assert (timer.amount, timer.counts, effect.amount) == ("1d4", unit, "2d6")
