"""Who may do what, and when."""

import pytest

from engine.commands.adjust import Adjust, Give
from engine.commands.campaign import Join, SetKarma
from engine.commands.cast import AddCharacter, ClaimCharacter, RetireCharacter
from engine.commands.npcs import SetPlan
from engine.commands.rooms import RemoveRoom, SetRoom
from engine.commands.scenes import ChangeScene, MergeScenes, SplitScene
from engine.commands.sheets import DefineMeter, DefineStat
from engine.commands.turn import CloseTurn, DeclareAction, ResolveNow, SendBack, WithdrawAction, may_post_turn
from engine.consequence import ChangeMoney
from engine.events import log
from engine.play.report import report
from engine.refusal import Forbidden, OutOfTurn, Refusal
from engine.turn.rulings import Rulings
from engine.world.audience import members_in
from engine.world.meter import MeterRule
from engine.world.witnesses import post_audience
from tests.engine.table import ASH, BO, GM, Table


@pytest.mark.parametrize(
    "command",
    [
        Adjust(ASH, (ChangeMoney(1, 5),)),
        AddCharacter(ASH, "Guard", npc=True),
        AddCharacter(ASH, "Twin", unclaimed=True),
        DeclareAction(ASH, 2, "jump"),
        DeclareAction(None, 1, "jump"),
        DefineMeter(ASH, MeterRule("health", 5)),
        DefineStat(ASH, "luck"),
        Give(ASH, 2, 1),
        RetireCharacter(ASH, 2),
        SendBack(ASH, 2, "why"),
        SetKarma(ASH, 5),
        SetPlan(ASH, 1, "act"),
        SetRoom(ASH, "Yard"),
        SplitScene(ASH, "Cellar"),
    ],
    ids=lambda command: type(command).__name__,
)
def test_a_player_may_not_do_what_is_the_gms_or_anothers(command):
    with pytest.raises(Forbidden):
        Table().give(command)


def test_members_may_post_the_turn_only_where_turns_are_open():
    assert may_post_turn(Table("karma").state, ASH)
    assert not may_post_turn(Table("karma").state, 9)
    assert not may_post_turn(Table().state, ASH)


def test_a_closed_turn_keeps_its_action_and_a_late_one_waits():
    table = Table("units")
    table.act("Ash", "soul 1")
    table.give(CloseTurn(GM))
    with pytest.raises(OutOfTurn):
        table.give(WithdrawAction(ASH, table["Ash"].id))
    table.act("Ash", "soul 5")
    assert [table.publish().status[0].meters[0].value for _ in range(2)] == [1, 6]


def test_the_answer_to_a_question_goes_into_the_closed_turn_once():
    table = Table("units")
    table.act("Ash", "soul 1")
    table.act("Bo", "soul 1")
    table.give(CloseTurn(GM))
    table.give(SendBack(GM, table["Ash"].id, "how hard?"))
    assert (table.state.missing(), table.view(BO).questions) == ([table["Ash"]], {})
    for name, text in ("Ash", "soul 2"), ("Ash", "soul 3"), ("Bo", "soul 4"):
        table.act(name, text)
    assert [each.meters[0].value for each in table.publish().status] == [2, 1]


def test_a_late_action_replaces_one_that_was_held_over():
    table = Table("units")
    table.act("Ash", "soul 1")
    table.give(CloseTurn(GM))
    table.act("Ash", "soul 4")
    table.publish(Rulings(held=(0,)))
    assert table.publish().status[0].meters[0].value == 4


def test_in_free_play_a_move_resolves_on_posting_and_free_text_on_the_gms_word():
    table = Table("units")
    table.give(ChangeScene(GM, free_play=True))
    before = table.state
    assert report(before, table.act("Ash", "soul 2")).rows[0].lines[-1].text == "Ash: strain +2, now 2/10."
    table.act("Bo", "look around")
    assert (table.state.missing(), table.publish().rows) == ([], [])
    before = table.state
    assert report(before, table.give(ResolveNow(GM, table["Bo"].id, **table.dice))).rows[0].lines[0].rolled
    assert not table.state.actions


def test_posts_go_to_the_group_only_while_the_party_is_split():
    table = Table(group_posts=True)
    table.give(SplitScene(GM, "Cellar", (table["Bo"].id,)))
    assert post_audience(table.state, table["Bo"].id) == post_audience(table.state, member=BO)
    assert members_in(post_audience(table.state, member=BO)) == (BO,)
    assert post_audience(table.state, member=GM) is None
    table.give(MergeScenes(GM, table["Bo"].scene))
    assert post_audience(table.state, table["Bo"].id) is None


def test_stats_and_meters_for_all_reach_later_characters():
    table = Table()
    table.give(DefineMeter(GM, MeterRule("Hit Points", 8)))
    table.give(DefineStat(GM, "Luck", 2))
    table.give(AddCharacter(ASH, "Cy"))
    assert (table["Cy"].meter("hit points").value, table["Cy"].stats) == (8, {"luck": 2})


def test_a_units_sheet_takes_a_purpose_and_traits():
    table = Table("units")
    table.give(
        AddCharacter(ASH, "Cy", sheet={"Purpose": "Repair", "traits": "Lucky −5\nTall -20 when applied"})
    )
    assert (table["Cy"].details, [each.amount for each in table["Cy"].modifiers]) == (
        {"purpose": "Repair"},
        [-5],
    )
    with pytest.raises(Refusal, match="Did you mean “purpose”"):
        table.give(AddCharacter(ASH, "Di", sheet={"porpoise": "Swim"}))


def test_a_prepared_character_is_claimed_once_and_is_nobodys_until_then():
    table = Table()
    table.give(AddCharacter(GM, "Cy", unclaimed=True))
    assert table["Cy"] not in table.state.missing()
    with pytest.raises(Forbidden):
        table.give(DeclareAction(None, table["Cy"].id, "jump"))
    table.give(Join(4))
    table.give(ClaimCharacter(4, table["Cy"].id))
    assert table.state.played_by(4) == [table["Cy"]]
    with pytest.raises(Refusal, match="not free"):
        table.give(ClaimCharacter(ASH, table["Cy"].id))


def test_giving_moves_things_and_never_makes_them():
    table = Table()
    table.adjust("Ash gains 2 Long Rope")
    table.give(Give(ASH, table["Ash"].id, table["Bo"].id, "rope"))
    with pytest.raises(Refusal, match="has 1 Long Rope"):
        table.give(Give(ASH, table["Ash"].id, table["Bo"].id, "rope", 2))
    assert table["Ash"].items == table["Bo"].items == {"Long Rope": 1}


def test_a_player_sees_only_what_their_character_has_found():
    table = Table()
    _, _, tower, _ = table.draw_map()
    table.give(AddCharacter(GM, "Wizard", npc=True, room=tower))
    reason = table.adjust("timer Doom starts 9 hidden")[0]
    table.adjust("timer Bell starts 5 then reveal Wizard & timer Doom -1; Ash moves to Tower")
    assert reason.audience == ()
    assert "Wizard" in log.encode(table.view(ASH))
    assert [
        word for word in ("Wizard", "Tower", "Crypt", "Doom", "Bell") if word in log.encode(table.view(BO))
    ] == ["Bell"]
    table.adjust("Ash moves to Yard")
    assert "Wizard" not in log.encode(table.view(ASH))


def test_a_removed_things_id_is_not_given_out_again():
    table = Table()
    table.give(SetRoom(GM, "Yard"))
    yard = table.state.last_id
    table.give(RemoveRoom(GM, yard))
    table.give(SetRoom(GM, "Hall"))
    assert list(table.state.rooms) == [yard + 1]
