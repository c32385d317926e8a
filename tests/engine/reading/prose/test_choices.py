"""Prose picks among a stage's choices."""

import pytest

from engine.reading.choices import read_chosen
from engine.reading.prose import read_prose
from engine.scenario.playing import Rehearsal
from engine.scenario.reading import read_scenario

CELL = b"""
ruleset = "icrpg"
opening = "Cell"
characters = [{ name = "Ash" }]

[[stages]]
name = "Cell"
characters = [{ name = "Cell Door" }]
only_choices = true
choices = [
    { label = "Throw yourself at the door", action = "attempt Cell Door str basic" },
    { label = "Search the straw" },
    { label = "Sing to keep your courage up" },
]
"""
STATE = Rehearsal(read_scenario(CELL)).opening()
ASH = next(each for each in STATE.cast() if each.name == "Ash")


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("I back up and hurl myself at the door.", "Throw yourself at the door"),
        ("I hack at it again.", "Throw yourself at the door"),
        ("Ash kicks the door.", "Throw yourself at the door"),
        ("attempt Cell Door strength", "Throw yourself at the door"),
        ("I rummage through the straw.", "Search the straw"),
        ("She sings an old song.", "Sing to keep your courage up"),
    ],
)
def test_a_choice_is_read_as_its_label(text, label):
    found = read_prose(STATE, ASH.member, ASH.id, text)
    assert (found.readings[0].action, found.sure) == (label, True)
    assert read_chosen(STATE, ASH, label)[1] == label


def test_another_move_is_refused_with_the_choices():
    found = read_prose(STATE, ASH.member, ASH.id, "check dex")
    assert found.cannot.startswith("Here Ash can only choose: Throw yourself")
    assert not found.sure


def test_musing_is_no_choice():
    assert read_prose(STATE, ASH.member, ASH.id, "I sit and think about my mother.").readings[0].action == ""
