"""Choices that a ruleset leaves to the player on the sheet."""

from tests.games.table import words
from tests.games.world.using import adjust, last_post, send, sheet


def test_a_player_spends_milestones_and_stows_loot_by_page_and_api(make_table):
    table = make_table("icrpg")
    ash, picks = table.ash, f"characters/{table.ash.character}/picks/"
    adjust(table.gm, "Ash milestones +2", "Ash gains Iron Shield")
    *unspent, milestone, stow, drop = [each["name"] for each in ash.get(picks)["results"]]
    assert (unspent[0], milestone, stow, drop) == ("starting stats", "milestone", "stow", "drop")
    assert table.bo.get(picks)["results"] == []
    table.bo.call("post", picks, {"choice": "milestone", "option": "Berserk"}, expect=403)

    page = send(ash, f"cast/{ash.character}/", "pick-milestone", option="Berserk")
    assert "to pay d4 HP and attack a second time" in page
    assert "Ash gains the trait Berserk" in last_post(table.bo)
    ash.call("post", picks, {"choice": "milestone", "option": "+1 str"})
    send(ash, f"cast/{ash.character}/", "pick-starting-stats", option="+1 STR")
    assert sheet(ash)["stats"]["str"] == 2
    ash.call("post", picks, {"choice": "milestone", "option": "Hurler"}, expect=400)
    assert "Carried, not equipped." in send(ash, f"cast/{ash.character}/", "pick-stow", option="Iron Shield")


def test_a_sheet_shows_only_the_reactions_that_it_has_a_use_for(make_table):
    table = make_table("icrpg")
    path = f"cast/{table.ash.character}/"
    assert "Break a Common Shield" not in table.ash.open(path).text
    adjust(table.gm, "Ash gains Common Shield")
    page = send(table.ash, path, "reactions", on_hero_coin="keep it", on_shield="always")
    assert ("Break a Common Shield" in page, "Counter a foe" in page) == (True, False)
    assert table.ash.get(f"characters/{table.ash.character}/reactions/")["choices"]["shield"] == "always"


def test_only_the_gms_form_asks_for_hearts_and_place(make_table):
    table = make_table("icrpg")
    assert "stat-hearts" not in table.ash.open("join/").text
    table.gm.submit("join/", name="Ogre", npc="on", **{"stat-hearts": 3, "stat-place": 2})
    ogre = sheet(
        table.gm, next(e["id"] for e in table.gm.get("characters/")["results"] if e["name"] == "Ogre")
    )
    assert (ogre["meters"]["hp"]["value"], ogre["stats"]["place"]) == (30, 2)


def test_the_form_follows_the_type_and_counts_its_picks(make_table):
    chosen = {
        "sheet-type": "Gunner",
        "sheet-life_form": "Dwarf",
        "drawn-for": "Gunner|Dwarf",
        "ware-3-0": "on",
    }
    page = words(make_table("icrpg").ash.submit("join/", expect=400, name="Vex", **chosen).text)
    assert "MG Specialist" in page
    assert "A Gunner is from Warp Shell, and a Dwarf is not" in page
