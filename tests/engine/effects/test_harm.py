"""Harm goes down one path, and a GM's own passives and triggers work in any ruleset."""

from fractions import Fraction

import pytest

from engine.commands.entries import DefineEntry
from engine.commands.sheets import DefineMeter
from engine.moves.own import own_move
from engine.reading.own_entries import TypedEntry
from engine.turn.rulings import Change
from engine.world.audience import GM_ONLY
from engine.world.meter import MeterRule, Regeneration
from engine.world.move import Move
from tests.engine.reading.test_one_language import LIFE, game, lost
from tests.engine.table import GM


def give(table, name, *passives):
    table.give(DefineEntry(GM, TypedEntry("Charm", "item", passives=list(passives))))
    table.adjust(f"{name} gains Charm")
    return table


def move(table, **parts):
    table.give(DefineEntry(GM, TypedEntry("Zap", aim="anyone", **parts)))


@pytest.mark.parametrize("ruleset", LIFE)
@pytest.mark.parametrize(
    "line", ["Ash takes 2", "Ash LIFE -2", "Ash loses 2 LIFE", "after 1: Ash LIFE -2; timer Countdown -1"]
)
def test_any_loss_meets_wards_and_triggers(ruleset, line):
    line = line.replace("LIFE", LIFE[ruleset])
    warded, touchy = give(game(ruleset), "Ash", "immune"), game(ruleset)
    give(touchy, "Ash", "on hurt: self gains @dealt money")
    money = touchy["Ash"].money
    for table in warded, touchy:
        table.adjust(line)
    assert (lost(warded, "Ash"), lost(touchy, "Ash"), touchy["Ash"].money - money) == (0, 2, 2)


@pytest.mark.parametrize("ruleset", LIFE)
def test_nothing_alters_a_meter_that_is_set(ruleset):
    table = give(game(ruleset), "Ash", "immune", "on hurt: self is sore")
    table.adjust(f"Ash {LIFE[ruleset]} = 2")
    assert (table["Ash"].meter(LIFE[ruleset]).value, table["Ash"].has("sore")) == (2, False)


@pytest.mark.parametrize("ruleset", LIFE)
def test_armour_stops_a_blow_and_not_a_bare_loss(ruleset):
    table = give(game(ruleset), "Ash", "armour 2")
    table.adjust("Ash takes 3")
    assert lost(table, "Ash") == 1
    table.adjust(f"Ash {LIFE[ruleset]} -2")
    assert lost(table, "Ash") == 3


@pytest.mark.parametrize(
    ("passive", "line", "loss"),
    [
        ("resistant if fire", "Ash takes 5 fire", 2),
        ("resistant if fire", "Ash takes 5 cold", 5),
        ("immune if fire or cold", "Ash takes 5 cold", 0),
        ("immune if fire", "Ash health -5", 5),
        ("floor", "Ash health -50", 9),
        ("allies armour 1", "Bo takes 3; Ash takes 3; Orc takes 3", 8),
    ],
)
def test_a_ward_goes_by_the_kind_of_harm(passive, line, loss):
    table = give(game(), "Ash", passive)
    table.adjust(line)
    assert sum(lost(table, name) for name in ("Ash", "Bo", "Orc")) == loss


@pytest.mark.parametrize("ruleset", LIFE)
def test_a_blow_sets_off_both_sides_triggers(ruleset):
    table = give(game(ruleset), "Orc", "on hurt once: target takes 1")
    table.give(DefineEntry(GM, TypedEntry("Grim", "item", passives=["on kill: self is grim"])))
    table.adjust("Ash gains Grim")
    move(table, success=["target takes 1", "target takes 500"])
    table.act("Ash", "zap Orc")
    table.publish()
    assert (lost(table, "Ash"), table["Ash"].has("grim")) == (1, True)


def test_harm_that_the_gm_strikes_sets_nothing_off():
    table = give(game(), "Orc", "on hurt: target takes 1")
    move(table, success=["target takes 3"])
    table.act("Ash", "zap Orc")
    table.publish(table.rule("Ash", changes=(Change(f"0//change_meter:{table['Orc'].id}:health/1"),)))
    assert (lost(table, "Ash"), lost(table, "Orc")) == (0, 0)


@pytest.mark.parametrize("ruleset", [*LIFE, "units"])
def test_a_gms_entry_waits_for_an_action_and_for_the_round(ruleset):
    table = give(game(ruleset), "Ash", "on action: self is busy", "on round: self is tired")
    table.act("Ash", "ponders the void")
    table.publish()
    assert table["Ash"].has("busy")
    assert table["Ash"].has("tired")


def test_a_bonus_counts_in_the_roll_and_in_its_odds():
    table = give(game(), "Ash", "bonus 4", "on success: self is proud")
    move(table, roll="1d4", against="5", success=["target takes 1"])
    odds = own_move(table.state, "zap").odds(table.state, table["Ash"], Move("zap", {"target": 1}))
    table.act("Ash", "zap Orc")
    table.publish()
    assert (odds, lost(table, "Orc"), table["Ash"].has("proud")) == (Fraction(1), 1, True)


def test_a_drain_meets_triggers_in_each_round_of_a_long_wait():
    table = game()
    table.give(DefineMeter(GM, MeterRule("health", 10, regeneration=Regeneration(-1))))
    give(table, "Ash", "on hurt: self gains 1 Scar").adjust("time passes 8")
    assert table["Ash"].items["Scar"] == lost(table, "Ash") == 8


def test_shedding_strain_is_no_harm():
    table = give(game("units"), "Ash", "immune")
    table.adjust("Ash strain +3; Ash strain -1")
    assert table["Ash"].meter("strain").value == 2


@pytest.mark.parametrize("typed", [None, "unsigned"])
def test_the_number_that_the_gm_types_beside_a_loss_meets_no_ward(typed):
    table = give(game(), "Ash", "floor", "on hurt: self gains @dealt money")
    move(table, success=["self health -3"])
    table.act("Ash", "zap Orc")
    change = Change(f"0//change_meter:{table['Ash'].id}:health/1", 10 if typed else -10, typed=typed)
    table.publish(table.rule("Ash", changes=(change,)))
    assert (lost(table, "Ash"), table["Ash"].money) == (10, 10)


def test_a_meter_that_is_set_stays_no_harm_when_the_gm_retypes_it():
    table = give(game(), "Ash", "immune", "on hurt: self is sore")
    move(table, success=["self health = 7"])
    table.act("Ash", "zap Orc")
    change = Change(f"0//set_meter:{table['Ash'].id}:health/1", 5, typed="unsigned")
    table.publish(table.rule("Ash", changes=(change,)))
    assert (lost(table, "Ash"), table["Ash"].has("sore")) == (5, False)


@pytest.mark.parametrize("ruleset", LIFE)
@pytest.mark.parametrize("then", ["after 3: foes take 1", "foes save 1d20 against 99: target takes 1"])
def test_a_hidden_npcs_trigger_does_not_name_its_entry(ruleset, then):
    table = give(game(ruleset), "Orc", f"on round: {then}")
    table.adjust("hide Orc")
    first = len(table.facts)
    table.publish()
    assert {each.audience for each in table.facts[first:] if "Charm" in repr(each.event)} == {GM_ONLY}


def test_a_hidden_npcs_harm_leaves_no_mark_that_points_to_it():
    table = give(game("icrpg"), "Orc", "on round: foes take 1")
    table.adjust("hide Orc")
    first = len(table.facts)
    table.publish()
    assert lost(table, "Ash") == 1
    assert [each for each in table.facts[first:] if "harmed by" in repr(each.event)] == []
