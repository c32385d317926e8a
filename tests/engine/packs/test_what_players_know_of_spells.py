"""What a spell shows a player of its caster, its victim and a beast's shape."""

import pytest
from msgspec.structs import replace

from engine.commands.creatures import PlaceCreatures
from engine.events import fold
from engine.events.sheet import ConditionSet
from engine.play.splitting import split_all
from engine.world.hidden_numbers import OPTION
from engine.world.pack import pack_of
from tests.engine.packs.heroes import table_of_heroes
from tests.engine.table import ASH, GM


def told_to_ash(table, line):
    """Ash's state after the line, as the filter gives it and as the events that reach Ash build it."""
    before, view = table.state, table.view(ASH)
    logged = split_all(before, table.adjust(line))
    assert fold(before, logged) == table.state
    heard = [each for each in logged if before.viewer(ASH).sees(each.audience)]
    return table.view(ASH), fold(view, heard), heard


@pytest.mark.parametrize("hides_numbers", [True, False])
@pytest.mark.parametrize("is_hidden", [True, False])
def test_a_condition_names_its_cause_only_if_that_was_seen(hides_numbers, is_hidden):
    table = table_of_heroes()
    table.state = replace(table.state, options=table.state.options | {OPTION: hides_numbers})
    table.give(PlaceCreatures(GM, "Mage", hidden=is_hidden))
    mage, ash = table["Mage"].id, table["Ash"].id
    view, folded, heard = told_to_ash(table, "Ash is baned (by Mage)")
    (told,) = (each.event.condition for each in heard if isinstance(each.event, ConditionSet))
    assert table["Ash"].conditions["baned"].tie.by == mage
    assert told.tie.by == (0 if is_hidden else mage)
    assert view.characters[ash].conditions == folded.characters[ash].conditions == {"baned": told}


def test_a_foes_numbers_are_open_only_while_it_sides_with_the_party():
    table = table_of_heroes()
    table.give(PlaceCreatures(GM, "Ogre"))
    ogre = table["Ogre"].id
    for line, is_open in ("Ogre sides with the party", True), ("Ogre sides against the party", False):
        view, folded, _ = told_to_ash(table, line)
        assert view.characters[ogre] == folded.characters[ogre]
        assert ("hp" in view.characters[ogre].meters) == is_open


def test_a_player_reads_and_uses_a_stat_block_only_while_in_its_shape():
    table = table_of_heroes()
    table.give(PlaceCreatures(GM, "Ogre"))
    table.adjust("Ogre is shaped like rat; Ash is shaped like wolf")
    known = pack_of(table.view(ASH)).listing
    assert [key in known for key in ("wolf", "bite (wolf)", "rat", "dire wolf")] == [True, True, False, False]
    table.act("Ash", "bite Ogre")
    assert table.state.actions[table["Ash"].id].move.name == "bite (wolf)"
    table.adjust("Ash is not shaped like wolf")
    assert "wolf" not in pack_of(table.view(ASH)).listing
