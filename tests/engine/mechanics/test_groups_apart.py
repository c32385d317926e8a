"""A group that is kept apart learns nothing of another group's scene, until they meet."""

from contextlib import suppress

import pytest

from engine.commands.absence import Lend
from engine.commands.campaign import ChangeCampaign, Join
from engine.commands.cast import AddCharacter
from engine.commands.npcs import SetPlan
from engine.commands.rooms import RemoveRoom
from engine.commands.scenes import ChangeScene, KeepGroupsApart, MergeScenes, MoveToScene, SplitScene
from engine.events import Fact
from engine.events.campaign import CampaignChanged
from engine.events.turn import Rolled
from engine.play.report import report
from engine.refusal import Refusal
from engine.ruleset.lookup import installed
from engine.turn.rulings import Rulings
from engine.world.audience import Viewer
from engine.world.viewer_filter import seen_by
from tests.engine.random_play import RandomPlay
from tests.engine.table import ASH, BO, GM, Table

CY = 4


def split(table, *names, scene="Cellar"):
    table.give(SplitScene(GM, scene, tuple(table[name].id for name in names)))
    return table[names[0]].scene


def sheet(table, member, name):
    return table.view(member).characters[table[name].id]


def lines_for(member, told):
    lines = [*told.upkeep, *(line for row in told.rows for line in row.lines)]
    return [line.text for line in lines if Viewer(member).sees(line.audience)]


@pytest.fixture
def table():
    table = Table(group_posts=True)
    table.give(Join(CY))
    table.give(AddCharacter(CY, "Cy"))
    table.rooms = table.draw_map()
    return table


def test_a_sheet_stands_as_last_seen_until_they_meet(table):
    table.adjust("Ash gains Rope")
    cellar = split(table, "Ash")
    before = table.state
    told = report(before, table.adjust("Ash gains Idol; Ash is poisoned for 3"))
    assert (len(lines_for(ASH, told)), lines_for(BO, told)) == (3, [])
    assert (
        [sheet(table, each, "Ash").items for each in (BO, None)] == [{"Rope": 1}] * 2 != [table["Ash"].items]
    )
    table.give(MergeScenes(GM, cellar))
    assert sheet(table, BO, "Ash") == sheet(table, None, "Ash") == table["Ash"]
    assert table.state.last_seen == {}


def test_each_of_three_groups_has_what_it_last_saw(table):
    cellar, roof = split(table, "Ash"), split(table, "Bo", scene="Roof")
    table.adjust("Ash gains Idol")
    table.give(MoveToScene(GM, cellar, (table["Bo"].id,)))
    table.give(MoveToScene(GM, roof, (table["Bo"].id,)))
    table.adjust("Ash gains Crown")
    assert [list(sheet(table, each, "Ash").items) for each in (ASH, BO, CY)] == [
        ["Idol", "Crown"],
        ["Idol"],
        [],
    ]
    assert sheet(table, CY, "Bo").scene == roof


def test_a_room_a_door_and_a_scene_change_only_for_the_group_that_is_there(table):
    _, hall, tower, _ = table.rooms
    table.adjust("reveal room Tower to party; reveal door Great Hall to Tower for party")
    cellar = split(table, "Ash")
    table.adjust("Ash moves to Great Hall")
    before = table.view(BO)
    table.adjust("Ash moves to Tower; lock Great Hall to Tower")
    table.give(ChangeScene(GM, cellar, values={"alarm": 3}))
    assert table.view(BO) == before
    assert table.view(ASH).scene(cellar).values == {"alarm": 3}
    table.adjust("Bo moves to Great Hall")
    assert [each.locked for each in table.view(BO).doors.values() if each.rooms == (hall, tower)] == [True]


def test_a_room_that_is_hidden_or_removed_goes_from_those_who_last_saw_it(table):
    _, _, tower, crypt = table.rooms
    table.adjust("reveal room Tower to party; reveal room Crypt to party")
    split(table, "Ash")
    table.adjust("Ash moves to Crypt; Ash moves to Tower; hide room Tower from Bo")
    assert [tower in table.view(each).rooms for each in (ASH, BO, CY)] == [True, False, True]
    table.give(RemoveRoom(GM, crypt))
    assert crypt not in {*table.view(BO).rooms, *table.state.last_seen}


def test_a_newcomer_does_not_give_away_where_its_group_has_gone(table):
    split(table, "Ash")
    table.adjust("Bo moves to Tower")
    table.give(Join(5))
    table.give(AddCharacter(5, "Di"))
    assert [sheet(table, each, "Di").room for each in (5, BO, ASH)] == [table["Bo"].room] * 2 + [None]


def test_whoever_borrows_a_character_follows_its_group(table):
    split(table, "Ash")
    table.adjust("Ash gains Idol")
    table.give(Lend(ASH, table["Ash"].id, BO))
    assert [list(sheet(table, each, "Ash").items) for each in (BO, CY)] == [["Idol"], []]
    assert sheet(table, CY, "Ash").member == BO


def test_the_merged_group_reads_an_action_that_was_held(table):
    cellar = split(table, "Ash")
    table.give(AddCharacter(GM, "Rat", npc=True, scene=cellar))
    table.act("Ash", "kick the rat")
    table.act("Rat", "bite back")
    table.publish(Rulings(held=(cellar,)))
    table.give(MergeScenes(GM, cellar))
    assert [(row.name, row.audience) for row in table.publish().rows] == [("Ash", None), ("Rat", None)]


def test_a_party_that_was_split_with_its_sheets_in_the_open_is_parted():
    table = Table()
    split(table, "Ash")
    table.add([Fact(CampaignChanged("Test", {"group_posts": True}), None)])
    table.give(KeepGroupsApart())
    table.adjust("Ash gains Idol")
    assert (sheet(table, BO, "Ash").items, table.give(KeepGroupsApart())) == ({}, [])
    table.give(ChangeCampaign(GM, options={"group_posts": False}))
    assert sheet(table, BO, "Ash").items == {"Idol": 1}


def scene_of_ash(play):
    """Ash fights the Guard in the Tower, and walks about. Bo stays in the Yard and does nothing."""
    table = play.table
    split(table, "Ash", "Guard", "Ghost")
    table.adjust("Ash moves to Tower; Guard moves to Tower; Ghost moves to Tower")
    table.give(SetPlan(GM, table["Guard"].id, "act", wanders=True))
    for _ in range(8):
        for name in "Ash", "Guard":
            with suppress(Refusal):
                table.act(name, play.text(table[name]))
        with suppress(Refusal):
            harm = play.random.choice(["grit -1d4", "is dazed for 1", "gains Idol"])
            table.adjust(f"Ash {harm}")
        yield table.publish()


@pytest.mark.parametrize("seed", [0, 2, 4, 6])
@pytest.mark.parametrize("ruleset", installed())
def test_nothing_that_one_group_does_reaches_the_other(ruleset, seed):
    play = RandomPlay(ruleset, seed)
    table, outsiders = play.table, (Viewer(BO), Viewer())
    ash = table["Ash"]
    for told in scene_of_ash(play):
        assert not [line for line in lines_for(BO, told) if "Ash" in line or "Guard" in line]
        for viewer in outsiders:
            seen = seen_by(viewer, table.state)
            assert (seen.characters[ash.id].meters, seen.characters[ash.id].room) == (ash.meters, ash.room)
            assert not [key for key in seen.values if int(key.partition(":")[0]) == ash.id]
    rolls = [(each.event.actor, each.audience) for each in table.facts if isinstance(each.event, Rolled)]
    start = next(n for n, (actor, audience) in enumerate(rolls) if actor == ash.id and audience is not None)
    assert {actor for actor, audience in rolls[start:] if Viewer(BO).sees(audience)} <= {table["Bo"].id}
