"""Gifts, marks of house rules, what reaches the desk, and what a hidden NPC must not change."""

import pytest

from engine.commands.adjust import Give
from engine.commands.cast import AddCharacter, RetireCharacter
from engine.commands.sheet_choices import ChooseOnSheet
from engine.events.turn import Rolled
from engine.moves.arguments import rule_named
from engine.reading.composer import available_moves, understand
from engine.refusal import Refusal
from engine.ruleset.lookup import ruleset_named
from tests.engine.table import ASH, BO, GM, Table

SKIRMISH = ruleset_named("skirmish")


def fight(setting, *npcs):
    table = Table("skirmish")
    table.draw_map()
    for name in npcs:
        table.give(AddCharacter(GM, name, npc=True))
    table.adjust(setting)
    return table


def reading(table, text, name="Ash"):
    return understand(table.state, table[name].member, table[name].id, text)


def told(report):
    return " ".join(line.text for row in report.rows for line in row.lines)


def test_a_gift_that_no_slot_could_hold_is_refused():
    table = fight("Ash gains N60")
    with pytest.raises(Refusal, match=r"Very Large, and too heavy for Bo: Strength \+0 carries Medium"):
        table.give(Give(ASH, table["Ash"].id, table["Bo"].id, "N60"))


def test_a_gift_with_no_room_waits_until_something_is_left_behind():
    table = fight("Ash gains N5K; Bo gains N13", "Guard")
    table.give(Give(ASH, table["Ash"].id, table["Bo"].id, "N5K"))
    assert "house rule: Carrying" in reading(table, "shoot Guard with N5K", "Bo").refusal
    assert "cannot use" in SKIRMISH.note_on(table.state, table["Bo"], "N5K Submachine Gun")
    table.give(ChooseOnSheet(BO, table["Bo"].id, "leave", "N13"))
    assert not reading(table, "shoot Guard with N5K", "Bo").refusal
    assert SKIRMISH.sheet_choices(table.state, table["Bo"]) == []


def test_two_with_full_hands_can_swap():
    table = fight("Ash gains N5K; Bo gains N13", "Guard")
    table.give(Give(ASH, table["Ash"].id, table["Bo"].id, "N5K"))
    table.give(Give(BO, table["Bo"].id, table["Ash"].id, "N13"))
    assert [reading(table, "shoot Guard", name).refusal for name in ("Ash", "Bo")] == ["", ""]


def test_an_unarmed_strike_is_marked_and_its_spellings_are_one_move():
    table = fight("Bo gains Knife", "Raider")
    strike = rule_named(table.state, "strike")

    def in_full(text, name):
        return strike.in_full(table.state, table[name], reading(table, text, name).move)

    assert in_full("strike Raider", "Ash") == in_full("strike Raider with bare hands", "Ash")
    assert in_full("strike Raider", "Bo") != in_full("strike Raider with fist", "Bo")
    assert "not both" in reading(table, "strike Raider with fist with knife", "Bo").refusal
    table.act("Ash", "strike Raider")
    assert "Ash strikes at Raider with a fist (house rule: Unarmed)." in told(table.publish())


def test_as_many_targets_are_offered_as_there_are_shots():
    table = fight("Ash gains N5K", *"CDEFGHJ")
    offer = next(each for each in available_moves(table.state, ASH, table["Ash"].id) if each.name == "shoot")
    assert sum(each.parameter.role == "spare" for each in offer.fields if each.choices) == 4


def test_a_launcher_warns_of_a_friend_in_its_blast():
    table = fight("Ash gains Launcher", "Guard")
    table.act("Bo", "strike Guard")
    table.publish()
    assert "Bo would be caught in the blast (house rule: Blasts)." in reading(table, "shoot Guard").warnings


def test_only_with_names_an_ally():
    assert reading(fight("Ash gains N42", "Guard"), "overwatch on Guard").refusal == ""


def test_the_stunned_cannot_use_a_radio():
    table = fight("party gains Radio; Bo moves to Tower; Ash lucidity = 0")
    with pytest.raises(Refusal, match="no state to use a Radio"):
        SKIRMISH.check_whisper(table.state, table["Ash"], [table["Bo"]])


@pytest.mark.parametrize(
    ("action", "purpose", "paid"),
    [
        ("shoot Guard object", "shot", lambda ash: ash.meter("ammo").value == 29),
        ("shoot Guard cover", "shot", lambda ash: ash.meter("ammo").value == 29),
        (
            "strike Guard object flurry 2",
            "blow",
            lambda ash: ash.meter("stamina").value == ash.meter("stamina").maximum - 4,
        ),
        ("plant breaching", "setting the charge", lambda ash: "Breaching Charge" not in ash.items),
        ("power 2 light the way", "bearing the strain", lambda ash: ash.meter("stamina").value == 8),
    ],
)
def test_what_a_gm_must_judge_comes_paid_for_and_rolled(action, purpose, paid):
    table = fight("Ash gains N13; Ash gains Breaching; Ash trait Power; Ash stat technology = 20", "Guard")
    if "power" in action:
        table.adjust("Ash stat endurance = -20; Ash max stamina = 10; Ash stamina = 10")
    table.act("Ash", action)
    move = table.state.actions[table["Ash"].id].move
    assert rule_named(table.state, move.name).needs_gm(table.state, table["Ash"], move)
    table.publish()
    assert purpose in [each.event.purpose for each in table.facts if isinstance(each.event, Rolled)]
    assert paid(table["Ash"])


@pytest.mark.parametrize(
    ("action", "ghosts"),
    [
        ("throw frag at Guard", "pass"),
        ("throw flashbang at Guard", "pass"),
        ("throw smoke at Guard", "pass"),
        ("shoot Guard semi 2", "hunker"),
        ("plant satchel timer 1", "pass"),
        ("hunker", "plant satchel timer 5"),
        ("hunker", "sneak Great Hall"),
    ],
)
def test_players_see_the_same_whether_or_not_a_hidden_npc_is_there(action, ghosts):
    def seen(is_haunted):
        table = fight("Ash stat cqc = 20; Ash stat technology = 20; Ash stat control = 20", "Guard", "Ghost")
        for item in "Launcher", "Frag", "Flashbang", "Smoke", "Satchel":
            table.adjust(f"Ash gains {item}")
        table.adjust("hide Ghost; Ghost gains Satchel; Ghost stat technology = 20")
        table.act("Ash", action)
        if is_haunted:
            table.act("Ghost", ghosts)
        else:
            table.give(RetireCharacter(GM, table["Ghost"].id))
        start, viewer = len(table.facts), table.state.viewer(ASH)
        table.publish()
        return [each.event for each in table.facts[start:] if viewer.sees(each.audience)]

    assert seen(True) == seen(False)


def test_a_charge_that_nobody_saw_planted_is_seen_going_off():
    table = fight("hide Ghost; Ghost gains Satchel; Ghost stat technology = 20", "Ghost")
    table.act("Ghost", "plant satchel timer 1")
    start, viewer = len(table.facts), table.state.viewer(ASH)
    table.publish()
    assert "goes off" in repr([each.event for each in table.facts[start:] if viewer.sees(each.audience)])


def test_the_sheet_says_how_a_short_pool_comes_back():
    table = fight("Ash lucidity = 4")
    assert SKIRMISH.particulars(table.state, table["Ash"]) == {
        "lucidity regains": "1 in each turn with no loss (house rule: Regeneration)",
        "dazed": "−2 on actions, but not on saves (house rule: Dazed)",
    }
