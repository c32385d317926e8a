"""A roll's success must follow from its target, unless a rule of the game decided it."""

from io import BytesIO
from pathlib import Path

import pytest
from msgspec.structs import replace

from engine.archive.success_check import SuccessCheck
from engine.archive.verifying import Verification, verify
from engine.dice.faces import Address
from engine.dice.outcome import Die, Modifier, Roll
from engine.events.turn import Rolled, Target
from engine.refusal import Refusal
from engine.world.character import Character
from engine.world.entry import Entry, Use
from engine.world.own_rules import OwnRules
from engine.world.state import State

KEPT = sorted((Path(__file__).parents[2] / "kept").glob("0.1.0/*.jsonl"))
SMITE = OwnRules(entries={"smite": Entry("Smite", use=Use(roll="1d20", against="30", critical_on=19))})


def rolled(face, needed, succeeded, purpose="check", bonus=0, **more):
    roll, added = Roll("1d20", (Die(20, face),), face), (Modifier("luck", bonus),)
    return Rolled(1, purpose, roll, Address("", "", ""), False, added, Target(needed), succeeded, **more)


def is_accepted(roll, ruleset="freeform", items=(), is_whole=True):
    sheet = Character(1, "Ash", items=dict.fromkeys(items, 1))
    try:
        SuccessCheck(is_whole=is_whole).feed(State(ruleset=ruleset, characters={1: sheet}, own=SMITE), roll)
    except Refusal:
        return False
    return True


def test_modifiers_count_towards_the_target():
    assert is_accepted(rolled(9, 12, True, bonus=3))
    assert not is_accepted(rolled(9, 12, False, bonus=3))
    assert not is_accepted(rolled(9, 12, True, bonus=2))
    assert not is_accepted(replace(rolled(9, 12, True), target=None))


def test_a_roll_says_whether_its_target_or_a_rule_judged_it():
    by_rule, by_target = rolled(20, 30, None).judged(True), rolled(20, 30, None).judged(False)
    for is_whole in True, False:
        for honest in by_rule, by_target:
            assert is_accepted(honest, is_whole=is_whole)
            assert not is_accepted(
                replace(honest, succeeded=not honest.succeeded), "icrpg", is_whole=is_whole
            )


def test_an_older_roll_defies_its_target_only_where_the_game_has_such_a_rule():
    assert is_accepted(rolled(19, 30, True, "Smite"))
    assert not is_accepted(rolled(18, 30, True, "Smite"))
    assert not is_accepted(rolled(20, 30, True))
    assert is_accepted(rolled(20, 30, True), "icrpg")
    assert not is_accepted(rolled(19, 30, True), "icrpg")
    assert is_accepted(rolled(2, 30, True), "icrpg", ["Amber Beads"])
    assert not is_accepted(rolled(1, 30, True), "icrpg", ["Amber Beads"])
    assert not is_accepted(rolled(15, 10, False), "icrpg")
    assert is_accepted(rolled(19, 30, True, "A hidden move"), is_whole=False)


def test_every_success_in_the_kept_archives_is_checked_and_would_be_caught_if_turned():
    checked = 0
    for path in KEPT:
        found = Verification(BytesIO(path.read_bytes()))
        for each in found:
            event = each.body and each.body.event
            if isinstance(event, Rolled) and event.target and event.roll.dice[0].face != 20:
                with pytest.raises(Refusal, match="wrongly counted"):
                    found.successes.feed(found._fold.state, replace(event, succeeded=not event.succeeded))
                checked += 1
    assert checked > 10


def test_only_the_turns_that_stand_are_counted():
    for path in KEPT:
        found = verify(BytesIO(path.read_bytes()))
        in_play = found._fold.state.turn.number
        assert [each.turn for each in found.standing] == list(range(1, in_play))
        assert found.turns + found.undone == path.read_bytes().count(b"turn_published/1")
    assert found.undone
