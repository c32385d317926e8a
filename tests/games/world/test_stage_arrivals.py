"""A stage arrives as it was prepared and tried, whole or not at all, and only once."""

import pytest

from tests.games.archives.moving import table_at
from tests.games.table import Table, words
from tests.games.world.using import adjust, names, send


def prepare(gm, **stage):
    return f"stages/{gm.call('post', 'stages/', {'name': 'Ambush', **stage})['id']}/"


def cast(person):
    return {each["name"]: each for each in person.get("state/now/")["characters"]}


def meter(sheet, name):
    return sheet["meters"][name]["value"], sheet["meters"][name]["maximum"]


@pytest.mark.parametrize("key", ["pools", "stats"])
def test_a_number_for_a_meter_is_its_size_unless_the_meter_fills_up(table, key):
    gm = table.gm
    gm.call("post", "meters/", {"name": "hp", "maximum": 7})
    gm.call("post", "meters/", {"name": "stress", "maximum": 9, "start": 0})
    hurt = {"name": "Hurt", "then": "max hp = 6", "pools": {"hp": 2}}
    gm.call("post", prepare(gm, characters=[{"name": "Rat", key: {"HP": 4, "stress": 3}}, hurt]) + "begin/")
    rat = cast(gm)["Rat"]
    assert (meter(rat, "hp"), meter(rat, "stress"), rat["stats"]) == ((4, 4), (3, 9), {})
    assert meter(cast(gm)["Hurt"], "hp") == (2, 6)


def test_an_npc_with_the_sheet_of_a_wounded_one_arrives_unhurt(keep):
    gm = keep.gm
    ogre = gm.call("post", "npcs/", {"name": "Ogre", "pools": {"health": 30}})["id"]
    gm.call("post", "meters/", {"name": "rage", "maximum": 3, "character": ogre})
    adjust(gm, "Ogre health -9")
    stage = prepare(gm)
    send(gm, f"world/{stage}", "npc", name="Twin", count=1, like=ogre)
    send(gm, f"world/{stage}", "npc", name="Runt", count=1, like=ogre, pools="health = 4")
    gm.call("post", stage + "begin/")
    twin, runt = cast(gm)["Twin"], cast(gm)["Runt"]
    assert (meter(twin, "health"), meter(twin, "rage"), meter(runt, "health")) == ((30, 30), (3, 3), (4, 4))


def test_a_party_that_is_off_the_map_enters_the_stages_room_and_can_fight(db):
    table = Table("icrpg", players=("Ash",))
    stage = prepare(table.gm, rooms={"name": "Ford"}, characters={"name": "Rat", "stats": {"hp": 4}})
    table.gm.call("post", stage + "begin/")
    seen = cast(table.ash)
    assert (seen["Ash"]["room"], meter(seen["Rat"], "hp")) == (seen["Rat"]["room"], (4, 4))
    table.ash.act("attack Rat")
    table.gm.publish(rulings={"rows": {table.ash.character: {"steps": [{"verdict": "succeeds"}]}}})
    assert meter(cast(table.ash)["Rat"], "hp")[0] < 4


@pytest.mark.parametrize(
    ("stage", "room"),
    [
        ({"rooms": {"name": "Ford"}, "characters": {"name": "Rat"}}, "Ford"),
        ({"rooms": {"name": "Ford", "from": "Hall"}, "characters": {"name": "Rat"}}, "Yard"),
        ({"rooms": {"name": "Ford"}, "characters": {"name": "Rat"}, "then": "party moves to Hall"}, "Hall"),
        ({"rooms": {"name": "Ford"}}, "Yard"),
    ],
)
def test_a_party_on_the_map_is_moved_only_if_it_has_no_way_to_the_foes(keep, stage, room):
    keep.gm.call("post", prepare(keep.gm, **stage) + "begin/")
    rooms = {each["id"]: each["name"] for each in keep.gm.get("rooms/")["results"]}
    assert rooms[cast(keep.gm)["Ash"]["room"]] == room


@pytest.mark.parametrize(
    "part", [{"then": "reveal Ogre"}, {"timers": {"name": "T", "length": 2, "then": "hide Ogre"}}]
)
def test_a_stage_that_cannot_begin_brings_nothing_and_posts_no_narration(keep, part):
    gm = keep.gm
    ogre = gm.add_npc("Ogre", hidden=True)
    stage = prepare(gm, narration="Reeds move.", characters={"name": "Rat"}, when="Ash in Yard", **part)
    prepare(gm, name="Dusk", narration="Night falls.", when="Ash in Yard")
    gm.call("delete", f"characters/{ogre}/")
    assert "Ogre" in gm.refused(400, "post", stage + "begin/")
    assert "The stage Ambush did not begin" in words(gm.publish()["html"])
    thread = " ".join(words(each["html"]) for each in keep.ash.posts())
    assert ("Reeds" in thread, "Ambush" in thread, "Night falls." in thread) == (False, False, True)
    assert "Rat" not in cast(gm)


def test_a_file_saved_after_a_stage_was_played_holds_what_it_brought_once(keep):
    gm = keep.gm
    things = {"characters": {"name": "Rat"}, "timers": {"name": "Flood", "length": 9}}
    stage = prepare(gm, when="Ash in Yard", rooms={"name": "Ford", "from": "Yard"}, **things)
    gm.publish()
    file = gm.get("scenario/", world=True)["scenario"]
    copy = table_at(keep, gm.call("post", "/api/v1/campaigns/", {"scenario": file})["id"], "gm").gm
    assert copy.get("scenario/", world=True)["scenario"] == file
    copy.publish()
    assert "begun already" in copy.refused(409, "post", stage + "begin/")
    for listing in "characters/", "rooms/", "timers/":
        assert names(copy, listing) == names(gm, listing)
