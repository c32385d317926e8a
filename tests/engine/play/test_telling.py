"""The words in which moves, costs, conditions and refusals reach the players."""

import pytest

from engine.commands.cast import AddCharacter
from engine.commands.npcs import SetPlan
from engine.events import Fact
from engine.events.ruling import StepBegun
from engine.moves.arguments import require_possible
from engine.play.report import report
from engine.reading.consequences.lines import read_consequences
from engine.reading.move_writing import tell_move
from engine.refusal import Refusal
from engine.ruleset.lookup import new_turn
from engine.turn.rulings import Step
from engine.world.move import Move
from tests.engine.rulesets.icrpg.fight import Fight
from tests.engine.table import GM, Table


def texts(told):
    return [line.text for lines in (*(row.lines for row in told.rows), told.upkeep) for line in lines]


def forge():
    table = Table("forge")
    table.give(AddCharacter(GM, "Ghoul", npc=True))
    return table


@pytest.mark.parametrize(
    ("befalls", "why"),
    [
        ("Orc is dead", "Orc is already dead."),
        ("Orc is done", "Orc is already done."),
        ("hide Orc; Orc is dead", "Ash's target is gone or out of reach."),
        ("hide Orc", "Ash's target is gone or out of reach."),
    ],
)
def test_a_target_is_said_to_be_dead_only_if_it_is_in_sight(befalls, why):
    table = Fight()
    table.adjust(befalls)
    with pytest.raises(Refusal) as refused:
        require_possible(table.state, table["Ash"], Move("attack", {"target": table["Orc"].id}))
    assert str(refused.value) == why


def test_an_attempt_is_told_in_words_and_an_old_one_as_it_was():
    table = Fight().play("Orc attempt Ash strength tools hard: 1")
    assert "roll STR against Ash, for weapon effort (hard)" in table.told("")
    move = Move("attempt", {"target": table["Ash"].id, "stat": "str", "effort": "weapon"})
    old = [Fact(StepBegun(move, None, words), None) for words in ("attempt Ash str weapon", "")]
    assert texts(report(table.state, old)) == ["attempt Ash str weapon"] * 2


def test_a_power_is_told_as_used_on_its_victim():
    table = forge()
    move = Move("afflict", {"power": "Vertigo", "target": table["Ghoul"].id})
    assert tell_move(table.state, move) == "use Vertigo on Ghoul"


def test_a_die_for_a_stat_has_the_stats_name():
    table = Fight().play("gm Orc place = 1d4: 2")
    assert "place: 1d4 [2]" in table.told("")


def test_vitality_is_told_with_what_it_went_on():
    table = forge()
    table.act("Ash", "attack Ghoul")
    told = [text.partition(", now")[0] for text in texts(table.publish())]
    assert {"Ash: vitality −1 for attacking", "Ash: vitality −1 for moving"} <= set(told)


def test_a_cost_does_not_give_away_a_secret_action():
    table = forge()
    turn = new_turn(table.state)
    turn.audience = frozenset({table["Ash"].member})
    turn.spend(table["Ash"], "vitality", 1, "attacking")
    assert texts(report(table.state, turn.facts))[0].startswith("Ash: vitality −1, now")


def test_an_npc_whose_tactic_is_act_is_said_to_act():
    table = Table(action_die="")
    table.give(AddCharacter(GM, "Ogre", npc=True))
    table.give(SetPlan(GM, table["Ogre"].id, "act"))
    assert texts(table.publish()) == ["Ogre acts."]


def test_a_renewed_condition_is_told_as_lasting_what_the_status_block_says():
    table = Table()
    for _ in range(2):
        table.act("Ash", "climb")
        graze = Step(consequences=read_consequences(table.state, "Ash is grazed for 1"))
        told = table.publish(table.rule("Ash", graze))
        assert "Ash is grazed for 1 round." in texts(told)
        assert told.status[0].conditions == ("grazed for 1 round",)
    assert (
        texts(report(table.state, table.adjust("Ash is grazed for 2")))[-1] == "Ash is grazed for 2 rounds."
    )
