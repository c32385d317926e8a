"""A fork of any play, by anyone, keeps its secrets and can be played on."""

import pytest

from engine.commands.campaign import Join
from engine.commands.fork import Fork
from engine.commands.seats import SetGm
from engine.events import fold
from engine.ruleset.lookup import installed
from engine.world.audience import Viewer
from engine.world.state import State
from engine.world.viewer_filter import seen_by
from tests.engine.random_play import RandomPlay
from tests.engine.table import ASH, GM


@pytest.mark.parametrize("ruleset", installed())
@pytest.mark.parametrize(("seed", "maker"), [(0, GM), (1, ASH), (2, ASH), (3, 9)])
def test_a_fork_folds_to_each_viewers_state_and_plays_on(ruleset, seed, maker):
    play = RandomPlay(ruleset, seed).run(3)
    table, source = play.table, play.table.view(maker)
    table.state, table.facts = State(), []
    table.give(Fork(maker, "What if", source, 3))
    table.open()
    assert table.state.gms() == [maker]
    assert table.state.characters.keys() == source.characters.keys()
    for viewer in Viewer(), *map(Viewer, table.state.members):
        seen = (fact for fact in table.facts if viewer.sees(fact.audience))
        assert fold(State(), seen) == seen_by(viewer, table.state)

    table.give(Join(GM, invited=True))
    table.give(SetGm(maker, GM, is_gm=True))
    assert play.run(2).table.state.turn.number == 6
