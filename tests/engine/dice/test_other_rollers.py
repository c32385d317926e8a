"""Notation from other rollers means what its writer meant, and stored notation means what it did."""

from collections import deque

import pytest

from engine.dice.faces import ScriptedFaces
from engine.dice.limits import DiceError
from engine.dice.notation import parse
from engine.dice.outcome import Die
from engine.dice.rolling import check, roll
from engine.dice.single_roll import one_roll
from engine.dice.words import in_words
from engine.reading.notation import read_notation
from engine.reading.tables import TypedTable, read_table
from engine.refusal import Refusal
from engine.world.state import State

STATS = {"level": 2, "none": 0, "hit die": 8}


def rolled(text, faces, typed=True):
    script = deque(faces)
    (expression,) = parse(text, typed=typed)
    result = roll(expression, ScriptedFaces(script), STATS)
    assert not script
    return result


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("(@level+1)d6", [1, 2, 3], 6),
        ("(@none)d6kh1", [], 0),
        ("(@none-1)d6+1", [], 1),
        ("1d(@hit_die)", [8], 8),
        ("ceil(@hit_die/3)+floor(1/2+1/2)+1/2+1/2", [], 4),
        ("round(5/2)+round(-5/2)+floor(7//2*2)", [], 7),
        ("1d20 eadv", [3, 18, 9], 18),
        ("+d20+1", [3, 18], 19),
        ("-d20", [3, 18], 3),
        ("-d4", [3], -3),
        ("+d%", [7, 2, 5], 15),
        ("2d6!>4", [5, 4, 4], 13),
        ("2d6!!>8", [6, 3, 6, 2], 1),
        ("2d6xo", [6, 6, 1], 13),
        ("3d6x1=6", [6, 6, 6, 2], 20),
        ("3d6x10", [1, 2, 3], 60),
        ("2d6rr1", [1, 1, 2, 3], 5),
        ("3d6ra6", [6, 6, 1, 6], 19),
        ("3d6rol1", [4, 2, 5, 1], 10),
        ("4d6k1k2", [1, 2, 3, 2], 5),
        ("4d6k>1pl1", [1, 2, 3, 4], 7),
        ("4d6dh1dl1", [3, 3, 3, 3], 6),
        ("3d6sf<3", [2, 5, 6], 9),
        ("3d6df1", [1, 5, 6], 10),
        ("3d6ms<(1d20)", [15, 1, 2, 3], 9),
        ("2dF!", [3, 1, 2], 0),
        ("5d6mt", [2, 2, 5, 5, 5], 2),
        ("{2d6+1d8}kh2", [1, 5, 7], 12),
        ("{1d6+1,1d8,3}>=4f<2", [3, 1], 0),
        ("(1,2,3)k2", [], 2),
        ("[[1d4]]d6", [1, 5], 5),
        ("２ｄ６＋３", [1, 2], 6),
        ("wng 3d6", [3, 5, 6], 3),
        ("ed4e18", [11, 9, 7], 27),
        ("ed4e21", [19, 7, 8, 1], 35),
        ("ed4e40", [19, 19, 11, 9, 7], 65),
        ("ed9", [8, 1, 2], 11),
    ],
)
def test_each_form_gives_its_total(text, faces, total):
    result = rolled(text, faces)
    assert (result.total, result.met) == (total, None)
    assert rolled(result.notation, faces, typed=False) == result


@pytest.mark.parametrize(
    ("text", "faces", "total", "met"),
    [
        ("3d6<=11", [3, 4, 4], 11, True),
        ("2d6>=7", [3, 3], 6, False),
        ("2d6t7", [3, 4], 7, True),
        ("2d6>=10+@level", [6, 5], 11, False),
        ("2d6!>=8", [6, 1, 1], 8, True),
        ("4d6kh3>12", [1, 4, 4, 4], 12, False),
        ("1d20+1d4>=15", [12, 3], 15, True),
        ("1d20>1d20", [5, 4], 5, True),
        ("5d10>=8>=2", [8, 9, 1, 1, 1], 2, True),
        ("1d20+3 adv Stealth vs DC 15", [2, 12], 15, True),
        ("1d20 dc 10 dis", [9, 12], 9, False),
        ("1d6 != 3", [3], 3, False),
        ("roll20: 1d20+1>11", [10], 11, True),
        ("avrae: 2d6>=5", [2, 3], 5, True),
    ],
)
def test_a_target_for_the_total_keeps_the_total(text, faces, total, met):
    result = rolled(text, faces)
    assert (result.total, result.met) == (total, met)
    assert rolled(result.notation, faces, typed=False) == result


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("3d6<=11", [3, 4, 5], 3),
        ("2d6!t9", [1, 2], 0),
        ("d66", [60], 60),
        ("1d66", [60], 60),
        ("-d20", [5], -5),
    ],
)
def test_a_stored_roll_or_rule_keeps_its_meaning(text, faces, total):
    result = rolled(text, faces, typed=False)
    assert (result.total, result.met) == (total, None)


@pytest.mark.parametrize(
    ("text", "notation", "label"),
    [
        ("8d6 [fire]", "8d6", "fire"),
        ("1d8[fire, magic]+2", "1d8+2", "fire, magic"),
        ("1d8 fire + 1d6 cold", "1d8+1d6", "1d8 fire, 1d6 cold"),
        ("1d8[fire]+1d6[cold] Frost Brand", "1d8+1d6", "Frost Brand: 1d8 fire, 1d6 cold"),
        ("1d20 attack −2", "1d20-2", "attack"),
        ("(1d8 fire + 2)*2", "(1d8+2)*2", "fire"),
        ("1d6 max damage", "1d6", "max damage"),
        ("1d6 odd noise", "1d6", "odd noise"),
        ("2d6 crit", "2d6", "crit"),
        ("1d20 shed on B2", "1d20", "shed on B2"),
    ],
)
def test_labels_stand_among_the_terms(text, notation, label):
    assert [(each.notation, each.label) for each in parse(text, typed=True)] == [(notation, label)]


@pytest.mark.parametrize(
    "text",
    [
        "1d20 hit eadv",
        "1d20 hit + str",
        "1d20 hit kh1",
        "1d6 fire mi2",
        "1d6 fire e>4",
        "4d6 b2",
        "4d6 keep best",
        "1d6 exploding",
        "1d20 hit, then 2d6",
        "1d20 (vs 15)",
        "1d20 (bless +1d4)",
        "1d20 [adv]",
        "1d20[1d4]",
        "1d20 hit-2",
        "1d20 hit 3x",
        "2d20 highest",
        "4d6 best 3",
        "1d100 under 45",
        "2d6 min 2",
    ],
)
def test_what_looks_like_notation_is_never_a_label(text):
    with pytest.raises(DiceError, match="only a label"):
        parse(text, typed=True)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("(@hit_die*200)d6", "1,000 dice"),
        ("(1d1000!)d6", "1,000 dice"),
        ("1d(@none)", "sides"),
        ("21#1d6", "20 rolls"),
        ("20x 51d6", "1,000 dice"),
        ("9^9^9^9", "could go past"),
        ("exp(1d1000)", "could go past"),
        ("1.0001^9999999", "whole numbers"),
        ("1^" * 30 + "1", "20 deep"),
        ("4d6>=12kh3", "target last"),
    ],
)
def test_a_costly_or_senseless_roll_is_refused_before_any_face(text, advice):
    with pytest.raises(DiceError, match=advice):
        check(parse(text, typed=True)[0], STATS)


def test_each_die_records_what_it_counted_as():
    assert rolled("1d6!p+1d6min3+1d6>4f1+{1d4,9}kh1+1d20cs20", [6, 2, 1, 1, 4, 20]).dice == (
        Die(6, 6, exploded=True),
        Die(6, 2, counts_as=1),
        Die(6, 1, counts_as=3),
        Die(6, 1, success=False, failure=True),
        Die(4, 4, kept=False),
        Die(20, 20, critical=True),
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("3d6<=11", "three 6-sided dice; succeeds on a total of 11 or less"),
        ("3d6!>4", "three 6-sided dice (explode on more than 4)"),
        ("(1d4)d6", "as many 6-sided dice as one 4-sided die"),
        ("{1d6,3}kh1", "the totals of one 6-sided die and 3: keep the highest"),
    ],
)
def test_a_roll_is_said_in_words(text, words):
    assert in_words(parse(text, typed=True)[0]) == words


def test_a_gm_may_leave_out_the_at_sign_inside_functions_and_counts():
    notation = read_notation("max(level,1)+(level)d6kh1+{1d4,max}kh", {"level", "max"}, "The roll")
    assert notation == "max(@level,1)+(@level)d6kh1+{1d4,@max}kh1"


@pytest.mark.parametrize(("lowest", "dice"), [(11, "dd66"), (1, "1d66")])
def test_a_new_d66_table_is_tens_and_ones_if_its_bands_are(lowest, dice):
    typed = TypedTable("Omens", dice="d66", bands=[f"{lowest}-36: Rain", "41-66: Sun"])
    assert read_table(State(ruleset="freeform"), typed).dice == dice


def test_a_rule_refuses_a_target_that_it_would_ignore():
    with pytest.raises(Refusal, match="only the roll"):
        one_roll("1d20+3>=15")
