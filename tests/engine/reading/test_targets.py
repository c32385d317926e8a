"""Whom a typed move means, and what its writer is told when it means nobody."""

import pytest

from engine.commands.cast import AddCharacter
from engine.commands.entries import DefineEntry
from engine.reading.composer import misreading, understand
from engine.reading.move_writing import move_text
from engine.reading.moves import read_move
from engine.reading.own_entries import TypedEntry
from engine.refusal import Refusal
from engine.scenario.playing import Rehearsal
from engine.scenario.reading import read_scenario
from tests.engine.table import ASH, GM, Table

VERBS = {"icrpg": "attack", "forge": "attack", "skirmish": "shoot", "duel": "lunge", "freeform": "zap"}


def ambush(ruleset):
    table = Table(ruleset)
    table.draw_map()
    for name in "Bandit", "Bandit 2", "Bandit 10", "Cave Orc", "Ghoul":
        table.give(AddCharacter(GM, name, npc=True))
    table.give(AddCharacter(GM, "Bandit 3", hidden=True))
    table.adjust("Ghoul moves to Tower")
    if ruleset == "skirmish":
        table.adjust("Ash gains Lone Pistol")
    if ruleset == "freeform":
        table.give(DefineEntry(GM, TypedEntry("Zap", aim="foe", success=["target is singed"])))
    return table


@pytest.fixture(params=VERBS)
def table(request, duel):
    return ambush(request.param)


def heard(table, words):
    return understand(table.state, ASH, table["Ash"].id, f"{VERBS[table.state.ruleset]} {words}")


def test_the_first_of_a_kind_answers_to_1_and_a_number_is_read_however_it_is_typed(table):
    for name, spellings in {
        "Bandit": ("Bandit 1", "bandit #1", "the first bandit", "BANDIT ONE", "bandit １"),
        "Bandit 2": ("bandit2", "the 2nd bandit", "bandit two"),
        "Cave Orc": ("Cave Orc 1", "orc 1"),
    }.items():
        meant = heard(table, name)
        assert table[name].id in meant.move.arguments.values()
        assert [heard(table, each) for each in spellings] == [meant] * len(spellings)


def test_a_foe_who_is_hidden_or_elsewhere_is_refused_just_as_one_who_does_not_exist(table):
    nobody = heard(table, "Bandit 7")
    assert "sees nobody of that name here. Within reach:" in nobody.refusal
    for words in "Bandit 3", "Ghoul", "ghoul", "the Ghoul", "Bandit Chief", "Bandit or Ghoul", "Bandt":
        assert heard(table, words) == nobody
    assert ("Ghoul" in nobody.refusal, "Bandit 3" in nobody.refusal) == (False, False)


@pytest.mark.parametrize("words", ["the lock", "the ghoul", "wildly", "Bandit if he moves", ""])
def test_what_may_be_meant_for_the_gm_is_taken_and_its_writer_is_told_that_it_is_no_move(duel, words):
    table = ambush("icrpg")
    assert (heard(table, words).move, heard(table, words).refusal) == (None, "")
    assert "free text for the GM" in misreading(table.state, ASH, table["Ash"].id, f"attack {words}")


@pytest.mark.parametrize("text", ["attack Bandit", "try to attack Ghoul", "sing", "pass"])
def test_nothing_is_said_of_an_action_that_reads_as_it_seems(text):
    table = ambush("icrpg")
    assert misreading(table.state, ASH, table["Ash"].id, text) == ""


def test_a_spell_at_an_unseen_foe_does_not_go_to_another_in_silence():
    table = ambush("icrpg")
    table.adjust("Ash gains Arcane Missile")
    assert "no target" in misreading(table.state, ASH, table["Ash"].id, "cast Arcane Missile at Ghoul")
    with pytest.raises(Refusal, match="sees nobody"):
        table.act("Ash", "cast Arcane Missile at Bandit 3")


def test_a_number_that_a_form_gives_after_a_name_stays_a_number():
    table = ambush("icrpg")
    for name in "Bandit", "Cave Orc":
        for bands in 1, 2:
            arguments = {"target": table[name].id, "bands": bands}
            text = move_text(table.view(ASH), "retreat", arguments)
            assert understand(table.state, ASH, table["Ash"].id, text).move.arguments == arguments


def test_a_player_whose_target_has_slipped_out_of_sight_is_told_without_its_name():
    table = ambush("icrpg")
    table.act("Ash", "attack Cave Orc")
    table.adjust("hide Cave Orc")
    [row] = table.publish().rows
    seen = [line.text for line in row.lines if table.state.viewer(ASH).sees(line.audience)]
    assert seen == ["Ash's target is gone or out of reach."]


def test_a_consequence_names_the_first_of_a_kind_by_its_number():
    table = ambush("icrpg")
    table.adjust("Bandit 1 hp -3")
    assert [table[name].meter("hp").value for name in ("Bandit", "Bandit 10")] == [7, 10]


def test_an_order_to_a_friend_is_not_a_shot_at_them():
    scene = b"""
ruleset = "skirmish"
characters = [{ name = "Ash", items = ["N13"] }, { name = "Bo" }, { name = "Rat", npc = true }]
"""
    state = Rehearsal(read_scenario(scene)).opening()
    assert read_move(state, state.cast()[0], "Bo, shoot Rat") is None
