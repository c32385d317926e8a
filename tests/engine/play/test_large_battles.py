"""The work of resolving a turn grows evenly with the number of actors. It is counted in calls, not timed."""

import sys
from itertools import cycle

import pytest

from engine.commands.cast import ClaimCharacter
from engine.commands.resolution import resolve
from engine.events.turn import ActionTaken
from engine.scenario.reading import read_scenario
from engine.scenario.setting_up import set_up
from engine.turn.rulings import Rulings
from tests.engine.table import ASH, BO, GM, Table

FEW, MANY = 12, 72
# Each ruleset's kit, its NPCs' tactics, and how a player attacks.
GAMES = {
    "skirmish": ('items = ["N13", "Patrol Armor"]', ["hold", "fire", "rush"], "shoot {}"),
    "icrpg": ("", ["fight", "brawl", "snipe"], "attack {}"),
    "forge": ("", ["brawl", "unleash", "guard"], "attack {}"),
    "freeform": ("", ["act"], "glare at {}"),
}


def battle(ruleset, actors, retreats):
    kit, tactics, attack = GAMES[ruleset]
    text = f'ruleset = "{ruleset}"\nrooms = [{{ name = "Yard" }}, {{ name = "Hall", from = "Yard" }}]\n'
    for number, tactic in zip(range(actors // 2), cycle(tactics)):
        text += f'[[characters]]\nname = "Ours {number:02}"\n{kit}\n'
        text += f'[[characters]]\nname = "Theirs {number:02}"\n{kit}\nnpc = true\ntactic = "{tactic}"\n'
    table = Table(ruleset)
    table.add(set_up(table.state, read_scenario(text.encode()), **table.dice))
    ours = [each for each in table.state.party() if each.unclaimed]
    for member, each in zip(cycle([ASH, BO]), ours):
        table.give(ClaimCharacter(member, each.id))
    for each in ours:
        table.act(each.name, "go Hall" if retreats else attack.format(each.name.replace("Ours", "Theirs")))
    return table


def calls_for_each_actor(table):
    # The NPCs go first, so that the dice do not decide whether they find anyone to attack.
    rulings, calls = Rulings(order=tuple(each.id for each in table.state.cast() if each.is_npc)), 0

    def count(frame, event, argument):
        nonlocal calls
        calls += event == "call"

    # The first time also parses dice and fills in tables.
    facts = resolve(table.state, table.seeds, GM, rulings)
    before = sys.getprofile()
    sys.setprofile(count)
    try:
        resolve(table.state, table.seeds, GM, rulings)
    finally:
        sys.setprofile(before)
    return calls / sum(isinstance(each.event, ActionTaken) for each in facts)


@pytest.mark.parametrize("retreats", [False, True], ids=["fight", "retreat"])
@pytest.mark.parametrize("ruleset", GAMES)
def test_an_actor_in_a_large_battle_costs_little_more_than_one_in_a_small_battle(ruleset, retreats):
    few, many = (calls_for_each_actor(battle(ruleset, actors, retreats)) for actors in (FEW, MANY))
    assert many / few < 1.2
