"""Compares a long wait with its rounds, one by one."""

from engine.events import fold
from engine.mechanics import bulk_time
from engine.ruleset.lookup import new_turn
from engine.world.viewer_filter import seen_by


def assert_bulk_is_round_by_round(table, rounds):
    at_once, singly = (new_turn(table.state, table.seeds, 1) for _ in range(2))
    bulk_time.pass_time(at_once, rounds, None)
    for _ in range(rounds):
        bulk_time.pass_time(singly, 1, None)
    assert at_once.state == singly.state == fold(table.state, at_once.facts)
    for viewer in map(table.state.viewer, (None, 2, 3)):
        seen = [each for each in at_once.facts if viewer.sees(each.audience)]
        assert fold(seen_by(viewer, table.state), seen) == seen_by(viewer, at_once.state)
    return at_once.facts
