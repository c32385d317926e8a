import pytest

from engine.effects.holdings import holdings
from engine.world.pack import pack_of
from tests.engine.packs.heroes import hero, table_of_heroes


@pytest.mark.parametrize(
    ("level", "count", "allowed", "barred"),
    [
        (2, 30, {"panther", "elk"}, {"black bear", "frog", "owl"}),
        (4, 47, {"black bear", "crocodile"}, {"brown bear", "owl"}),
        (8, 69, {"brown bear", "giant eagle"}, {"polar bear", "swarm of rats"}),
    ],
)
def test_a_druids_level_limits_the_beasts(level, count, allowed, barred):
    table = table_of_heroes()
    druid = hero(table, "Druid", level)
    (beasts,) = holdings(table.state, druid).entries["beast shape"].use.ways
    assert len(beasts) == count
    assert allowed <= set(beasts) <= set(pack_of(table.state).keys_of("creature")) - barred
