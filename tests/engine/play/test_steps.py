"""How the steps of a ruling share out the move that was declared."""

import pytest

from engine.commands.cast import AddCharacter
from engine.commands.resolution import resolve
from engine.events.ruling import StepBegun
from engine.events.turn import Rolled
from engine.reading.consequences.lines import read_consequences
from engine.turn.rulings import Step
from engine.world.move import Move
from tests.engine.table import GM, Table

WORDS = Step(prose="words")


@pytest.fixture
def table():
    table = Table("icrpg")
    for name in "Skeleton", "Rat":
        table.give(AddCharacter(GM, name, npc=True))
    table.act("Ash", "attack Skeleton")
    return table


def attack(table, name):
    return Step(move=Move("attack", {"target": table[name].id}))


def attacks(table, *steps):
    """Each as its step, its target, and whether it is marked as the GM's ruling."""
    facts = resolve(table.state, table.seeds, GM, table.rule("Ash", *steps))
    begun = (fact for fact in facts if isinstance(fact.event, StepBegun) and fact.event.move)
    return [(each.cause.step, each.event.words.split()[-1], each.cause.override) for each in begun]


def test_a_move_that_a_later_step_takes_is_not_also_made_in_the_first(table):
    for first in WORDS, Step(), Step("succeeds"):
        assert attacks(table, first, attack(table, "Skeleton")) == [(1, "Skeleton", False)]


def test_one_of_several_steps_that_has_only_words_makes_no_move(table):
    assert attacks(table, WORDS, attack(table, "Rat")) == [(1, "Rat", True)]
    assert attacks(table, WORDS) == [(0, "Skeleton", False)]


def test_the_gm_may_still_grant_a_second_attack(table):
    assert [each[1] for each in attacks(table, Step(), attack(table, "Rat"))] == ["Skeleton", "Rat"]
    assert len(attacks(table, attack(table, "Skeleton"), attack(table, "Skeleton"))) == 2


def test_an_extra_step_that_is_blank_or_only_adds_a_consequence_rolls_nothing():
    table = Table("units")
    table.act("Ash", "task leap")
    extra = Step(consequences=read_consequences(table.state, "Ash strain +1"))
    facts = resolve(table.state, table.seeds, GM, table.rule("Ash", Step(), Step(), extra))
    assert sum(isinstance(fact.event, Rolled) for fact in facts) == 1
