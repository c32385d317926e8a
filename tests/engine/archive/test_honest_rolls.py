"""Verify runs no rule, so it takes a ruleset's word on whether a roll succeeded."""

from engine.archive.dice_check import DiceCheck
from engine.archive.records import OpenEvent
from engine.events.turn import Target, TurnOpened
from engine.turn import Turn
from tests.engine.table import Table


def test_a_roll_that_a_natural_wins_against_its_target_verifies():
    table, check = Table("freeform"), DiceCheck()
    opened = next(each.event for each in table.facts if isinstance(each.event, TurnOpened))
    record = OpenEvent(1, "", "", "", public_seed=table.seeds.public.hex())
    turn = Turn(table.state, table.seeds)
    rolled = turn.test(table.state.party()[0], "1d20", "check", Target(30), is_met=lambda rolled: True)
    for event in opened, rolled:
        check.feed(record, event)
    assert (rolled.succeeded, check.checked) == (True, 1)
