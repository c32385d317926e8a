"""Rates of success, rounds to finish a heart and survival agree with arithmetic done here."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from math import sqrt

import pytest

from engine.reading.composer import understand
from engine.scenario.playing import Rehearsal
from engine.scenario.reading import read_scenario
from tests.engine.rulesets.icrpg.fight import Fight
from tests.engine.table import ASH, GM

RUNS = 300


def chance(needs, bonus=0, extra=0):
    """Of a d20, and perhaps one more die, by counting every pair of faces."""
    throws = list(product(range(1, 21), range(1, extra + 1) if extra else [0]))
    return Fraction(sum(d20 == 20 or d20 + more + bonus >= needs for d20, more in throws), len(throws))


def held(text):
    """How many of the runs met each of the file's expectations."""
    rehearsal, counts = Rehearsal(read_scenario(f'ruleset = "icrpg"\n{text}'.encode())), Counter()
    for seed in range(RUNS):
        counts.update(
            (turn.entry, each.text)
            for turn in rehearsal.play(str(seed))
            for each in turn.checked
            if each.held
        )
    return counts


def agrees(count, exact):
    return abs(count - RUNS * exact) <= 3.5 * sqrt(RUNS * exact * (1 - exact))


@pytest.mark.parametrize(
    ("setting", "action", "exact"),
    [
        ("scene target = 13; Ash str = 2", "check str", chance(13, 2)),
        ("scene target = 13", "check str easy", chance(10)),
        ("scene target = 18", "attempt Orc dex gun hard", chance(21)),
        ("Ash gains Hero Coin", "check str, reroll if I miss", 1 - (1 - chance(10)) ** 2),
        ("scene target = 18; Ash gains Hero Coin", "check str, add a d12", chance(18, extra=12)),
        ("Ash gains Healing Nova; Ash wis = 3", "cast Healing Nova", chance(13, 3)),
        ("Ash gains Hard Suit", "check dex stealth", Fraction(1, 20)),
        ("Ash trait Everything Is Fine", "check cha lie", Fraction(19, 20)),
        ("Ash gains Translocate; Ash int = 1", "cast Translocate at Orc", Fraction(210, 400)),
        (
            "Ash gains Translocate; Ash gains Hero Coin",
            "cast Translocate at Orc, reroll if I miss",
            sum(1 - Fraction(theirs, 20) ** 2 for theirs in range(1, 21)) / 20,
        ),
        (
            "scene target = 15; Orc trait Disrupts CHA; Ash cha = 2",
            "check str",
            chance(15, 2) * chance(15) + (1 - chance(15, 2)) * chance(18),
        ),
        ("Orc trait Disrupts CHA; Ash is assisted", "check str", None),
    ],
)
def test_the_composer_gives_the_exact_odds(setting, action, exact):
    fight = Fight().play(f"gm {setting}")
    assert understand(fight.state, ASH, fight["Ash"].id, action).odds == exact


def test_each_face_of_the_d20_falls_as_the_odds_say():
    def hits(face):
        fight = Fight().play("gm Ash con = 2; Ash gains Iron Shield; Orc str = 1")
        return fight.play(
            f"Orc check str + Rat attack Ash: {face} {face}" + " 1" * (face >= 15) + " 1" * (face == 20)
        )

    fights = [hits(face) for face in range(1, 21)]
    assert Fraction(sum(each.holds("hit") for each in fights), 20) == chance(10, 1)
    assert Fraction(sum(not each.holds("Ash.hp 10") for each in fights), 20) == chance(15)
    assert understand(fights[0].state, GM, fights[0]["Rat"].id, "attack Ash").odds == chance(15)


def test_a_heart_is_finished_as_soon_as_it_should_be():
    @cache
    def done(hp, rounds, retry=False):
        if hp <= 0 or not rounds:
            return Fraction(hp <= 0)
        hit = chance(9 if retry else 12, 2)
        plain = sum(done(hp - d6 - 1, rounds - 1) for d6 in range(1, 7)) / 6
        critical = (
            sum(done(hp - d6 - 1 - d12, rounds - 1) for d6, d12 in product(range(1, 7), range(1, 13))) / 72
        )
        return (hit - Fraction(1, 20)) * plain + critical / 20 + (1 - hit) * done(hp, rounds - 1, True)

    counts = held(
        """scene = { target = 12 }
        characters = [{ name = "Ash", stats = { str = 2, weapon = 1 } }, { name = "Door", npc = true }]
        """
        + '[[turns]]\nactions = { Ash = "attempt Door str weapon" }\nexpect = ["Door.hp == 0"]\n' * 5
    )
    assert [n for n in range(1, 6) if not agrees(counts[n, "Door.hp == 0"], done(10, n))] == []


def test_the_dying_live_as_often_as_they_should():
    counts = held(
        'characters = [{ name = "Ash", pools = { hp = 0 } }]\n'
        + '[[turns]]\nexpect = ["Ash is dead", "Ash.hp == 1"]\n' * 5
    )
    miss = Fraction(19, 20)
    for rounds in range(1, 6):
        dead = sum(miss**timer for timer in range(1, 5) if timer < rounds) / 4
        woken = sum(1 - miss ** min(timer, rounds) for timer in range(1, 5)) / 4
        assert agrees(counts[rounds, "Ash is dead"], dead)
        assert agrees(counts[rounds, "Ash.hp == 1"], woken)
