"""A pack's sheet on the pages: the form, the character's page and levelling up."""

from tests.games.browser_form import form_on
from tests.games.table import words
from tests.games.world.using import last_post, sheet


def made(table, name):
    return next(each["id"] for each in table.gm.get("characters/")["results"] if each["name"] == name)


def test_a_player_makes_a_wizard_and_the_gm_levels_it_up(table):
    table.gm.call("post", "presets/", {"name": "Fifth Edition"})
    table.gm.call("delete", f"characters/{table.ash.character}/")
    redrawn = form_on(table.ash, "join/", "Join the game").send(
        name="Vex", **{"sheet-class": "Wizard", "sheet-level": 3}
    )
    form_on(table.ash, redrawn, "Join the game").send()
    vex = made(table, "Vex")
    page = words(table.ash.open(f"cast/{vex}/").text)
    for text in (
        "Intelligence 16 (+3)",
        "Arcana , trained +5",
        "Level 2 2 of 2 left",
        "Fire Bolt +5 to hit, 1d10",
    ):
        assert text in page
    assert "_" not in page.partition("Carrying")[0]
    assert "Longsword" not in page

    press = form_on(table.gm, f"cast/{vex}/", "Level up")
    press.send()
    press.send(expect=409, once="another tab")
    assert sheet(table.gm, vex)["stats"]["level"] == 4
    assert "Waiting for a choice: Ability scores: 2 to add" in words(table.ash.open(f"cast/{vex}/").text)

    table.ash.call("post", "posts/", {"text": "[[1d1+@arcana]]", "character": vex})
    assert "6" in last_post(table.ash).split()


def test_the_gm_makes_a_character_for_a_player_to_claim(table):
    table.gm.call("post", "presets/", {"name": "Fifth Edition"})
    redrawn = form_on(table.gm, "join/?unclaimed", "Add").send(name="Vex", **{"sheet-class": "Fighter"})
    assert "needs a player" in words(form_on(table.gm, redrawn, "Add").send().text)
    vex = sheet(table.gm, made(table, "Vex"))
    assert (vex["stats"]["str"], vex["stats"]["ac"], vex["meters"]["hp"]["value"]) == (15, 19, 12)


def test_a_foes_page_does_not_say_that_it_carries_nothing(table):
    table.gm.call("post", "presets/", {"name": "Fifth Edition"})
    table.gm.call("post", "creatures/", {"like": "Ogre"})
    page = words(table.ash.open(f"cast/{made(table, 'Ogre')}/").text)
    assert "unhurt" in page
    assert "Carrying" not in page
    assert "Standing reactions" not in page
    assert "Place creatures" in table.gm.open("cast/").text
    assert "Place creatures" not in table.ash.open("cast/").text
