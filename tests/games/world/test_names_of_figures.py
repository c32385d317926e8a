"""One name is one stat or one meter, and saving a rule changes only what was changed."""

import pytest

from tests.games.browser_form import form_on
from tests.games.table import words
from tests.games.world.using import adjust, names, send, sheet

PAGE = "world/sheets/"
HP = {"name": "hp", "maximum": 7, "thresholds": [{"at": 0, "condition": "unconscious"}]}


@pytest.fixture
def gm(table):
    table.gm.call("post", "meters/", HP)
    return table.gm


def hp(gm, character):
    shown = sheet(gm, character)
    assert "hp" not in shown["stats"]
    return shown["meters"]["hp"]["value"], shown["meters"]["hp"]["maximum"]


def test_saving_a_meter_keeps_each_sheets_own_maximum(table, gm):
    dragon = gm.call("post", "npcs/", {"name": "Dragon", "pools": {"hp": 120}})["id"]
    adjust(gm, "Ash hp = 0", "Ash is no longer unconscious")
    for changes, usual in ({}, 7), ({"meter0_hp-amount": 1}, 7), ({"meter0_hp-maximum": 9}, 9):
        form_on(gm, PAGE, "Save the meter", "meter0_hp-maximum").send(**changes)
        assert hp(gm, dragon) == (120, 120)
        assert hp(gm, table.ash.character) == (0, usual)
        assert not sheet(table.ash)["conditions"]
    gm.call("post", "meters/", HP | {"maximum": 5})
    assert (hp(gm, dragon), hp(gm, table.bo.character)) == ((120, 120), (5, 5))


def test_saving_one_sheets_rule_resizes_it_only_if_the_maximum_was_changed(table, gm):
    own = {"name": "hp", "maximum": 30, "character": table.ash.character}
    gm.call("post", "meters/", own)
    adjust(gm, "Ash max hp = 40", "Ash hp = 40")
    gm.call("post", "meters/", own | {"regeneration": {"amount": 1}})
    assert hp(gm, table.ash.character) == (40, 40)
    gm.call("post", "meters/", own | {"maximum": 35})
    assert hp(gm, table.ash.character) == (35, 35)


def test_a_name_in_use_is_refused_on_the_forms_that_add(table, gm):
    send(gm, PAGE, "stat", name="dex", value=1)
    send(gm, PAGE, "formula", name="ac", formula="10 + dex")
    before = [gm.get(path) for path in ("meters/", "stats/", "formulas/", "characters/")]
    ash = table.ash.character
    for form, fields, said in [
        ("meter", {"name": " HP", "maximum": 3}, "already a meter called hp"),
        ("meter", {"name": "hp", "maximum": 3, "character": ash}, "already a meter called hp"),
        ("meter", {"name": "Dex", "maximum": 3, "replaces": "on"}, "already a stat called dex"),
        ("stat", {"name": "DEX", "value": 5}, "already a stat called dex"),
        ("stat", {"name": "dex", "value": 5, "character": ash}, "already a stat called dex"),
        ("stat", {"name": "hp", "value": 5}, "already a meter called hp"),
        ("formula", {"name": "@AC", "formula": "12"}, "already a formula for ac"),
    ]:
        assert said in send(gm, PAGE, form, expect=400, **fields)
    assert before == [gm.get(path) for path in ("meters/", "stats/", "formulas/", "characters/")]
    send(gm, PAGE, "meter", name="hp", maximum=3, character=ash, replaces="on")
    assert hp(gm, ash) == (3, 3)


def test_a_number_under_a_meters_name_is_the_meters_by_every_way_in(table, gm):
    gm.call("post", "meters/", {"name": "stress", "maximum": 6, "start": 0})
    dee = table.person("dee").join("Dee", stats={"HP": 20, "stress": 2, "dex": 1})
    assert (sheet(dee)["stats"], sheet(dee)["meters"]["stress"]["maximum"]) == ({"dex": 1}, 6)
    table.person("eve").submit("join/", name="Eve", stats="hp 20")
    send(gm, "world/npcs/", "npc", name="Orc", stats="hp 20")
    gm.call("post", "npcs/", {"name": "Ogre", "stats": {"hp": 20}})
    gm.call("post", "pasted-sheets/", {"text": "Name: Fay\nHP: 20"})
    den = gm.call("post", "stages/", {"name": "Den", "characters": [{"name": "Wolf", "stats": {"hp": 20}}]})
    gm.call("post", f"stages/{den['id']}/begin/", {})
    adjust(gm, "Dee stat hp = 20")
    assert [hp(gm, each["id"]) for each in gm.get("characters/")["results"][3:]] == [(20, 20)] * 6


def test_a_scenario_files_meter_takes_a_stat_of_its_name(table):
    file = """ruleset = "freeform"
    meters = [{ name = "hp", maximum = 7 }]
    characters = [{ name = "Ash", stats = { hp = 20 } }, { name = "Bo" }]"""
    table.id = table.gm.call("post", "/api/v1/campaigns/", {"scenario": file})["id"]
    assert [hp(table.gm, each["id"]) for each in table.gm.get("characters/")["results"]] == [(20, 20), (7, 7)]


def test_a_meter_that_only_some_sheets_have_is_a_meter_on_a_newcomers(table):
    table.gm.call("post", "meters/", HP | {"character": table.ash.character})
    dee = table.person("dee").join("Dee", stats={"hp": 20})
    assert hp(table.gm, dee.character) == (20, 20)
    assert names(table.gm, "meters/") == ["hp", "hp"]


def test_a_player_cannot_set_a_meter_of_the_rulesets(make_table):
    body = {"name": "Dee", "stats": {"hp": 99}}
    assert "hp is a meter" in make_table("icrpg", ()).stranger.refused(400, "post", "characters/", body)


def test_the_npc_forms_hint_is_the_games_and_an_idle_stat_is_pointed_out(make_table):
    gm = make_table("icrpg", ()).gm
    page = words(gm.open("world/npcs/").text)
    assert "Such as “hearts 2, hp 12”" in page
    assert "ac 13" not in page
    page = send(gm, "world/npcs/", "npc", name="Orc", stats="ac 13, hearts 2, hp 25")
    assert "No rule of this game reads Orc's ac," in page
    assert "Did you mean" not in page
    assert hp(gm, gm.get("npcs/")["results"][0]["id"]) == (25, 25)
    imp = {"name": "Imp", "stats": {"armour": 2}}
    assert "Did you mean “armor”?" in gm.call("post", "npcs/", imp)["warning"]
    gm.call("post", "entries/", {"name": "Jab", "aim": "foe", "roll": "1d20", "against": "@target.ac"})
    assert not gm.get("npcs/")["results"][0]["warning"]
