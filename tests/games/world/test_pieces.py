"""Whatever is prepared can be changed, renamed, downloaded by itself and uploaded again."""

from typing import get_args

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from selectolax.lexbor import LexborHTMLParser

from engine.scenario.pieces import Kind
from games.models import Campaign
from games.reads.reader import whole_state_of
from tests.games.browser_form import forms_on
from tests.games.table import words

GAME = """
ruleset = "freeform"
stats = { dex = 1 }
meters = [{ name = "health", maximum = 10 }]
formulas = [{ name = "ac", formula = "10+@dex" }]
tables = [
  { name = "Loot", bands = ["A purse -> gains 2 money"] },
  { name = "Loot Hoard", bands = ["Much -> rolls on Loot; timer Dusk -1; stage Ford begins"] },
]
scenes = [{ name = "Cellar", free_play = true, values = { alarm = 2 } }]
rooms = [{ name = "Yard" }, { name = "Crypt", grid = { width = 4, height = 3, walls = ["B2"] } }]
characters = [
  { name = "Ash", traits = ["Big Bite"] },
  { name = "Fang", npc = true, like = "Wolf", pools = { health = 2 }, tactic = "big bite weakest" },
]
timers = [{ name = "Dusk", length = 3, then = "party rolls on Loot" }]

[[entries]]
name = "Big Bite"
kind = "ability"
aim = "foe"
success = ["target takes 3", "rolls on Loot"]
limit = 2

[[entries]]
name = "Wolf"
kind = "creature"
figures = "health 7"
passives = ["has Big Bite"]

[[stages]]
name = "Ford"
narration = "Cold water."
rooms = [{ name = "Bank" }]
characters = [{ name = "Pup", like = "Wolf", room = "Bank", traits = ["Lucky +1"] }]
timers = [{ name = "Flood", length = 2, then = "Pup health -1" }]
then = ["party rolls on Loot", "timer Flood +1", "party moves to Bank"]
choices = [{ label = "Wade", then = "health -1" }]

[[stages]]
name = "Supper"
after = "Ford"
when = "timer.Dusk == 0"
then = "party rolls on Loot Hoard"
"""
# Each kind, with a page that offers it and its name.
OFFERED = {
    "stages": ("world/stages/", "Ford"),
    "characters": ("world/npcs/", "Fang"),
    "rooms": ("world/maps/", "Crypt"),
    "timers": ("world/timers/", "Dusk"),
    "entries": ("world/moves/", "Wolf"),
    "tables": ("world/tables/", "Loot"),
    "meters": ("world/sheets/", "health"),
    "stats": ("world/sheets/", "dex"),
    "scenes": ("world/scenes/", "Cellar"),
    "formulas": ("world/sheets/", "ac"),
    "pages": ("pages/{page}/", "The Salt Law"),
}


@pytest.fixture
def game(make_table):
    table = make_table(players=())
    table.empty = table.id
    table.id = table.gm.call("post", "/api/v1/campaigns/", {"scenario": GAME})["id"]
    return table


def state_of(table):
    return whole_state_of(Campaign.objects.get(pk=table.id))


def upload(gm, text, expect=200, **more):
    return words(
        gm.submit("world/upload/", expect, file=SimpleUploadedFile("it.toml", text.encode()), **more).text
    )


def change(gm, path, called, expect=200, **changes):
    """Sends the page's form that has this name or label in it."""
    for form in forms_on(gm, gm.open(path)):
        prefix = form.fields.get("form", [""])[0]
        if [called] in (form.fields.get(f"{prefix}-name"), form.fields.get(f"{prefix}-label")):
            return form.send(expect, **{f"{prefix}-{name}": value for name, value in changes.items()})
    raise AssertionError(f"{path} has no form for {called}.")


def test_each_kind_is_downloaded_by_itself_and_arrives_the_same_in_another_campaign(game):
    gm, files = game.gm, {}
    page = gm.call("post", "pages/", {"title": "The Salt Law", "text": "Pay. [note]Or not.[/note]"})["id"]
    assert set(OFFERED) == set(get_args(Kind))
    for kind, (path, name) in OFFERED.items():
        links = LexborHTMLParser(gm.open(path.format(page=page)).text).css("a[download]")
        [link] = (each for each in links if each.text() == f"Download {name}")
        files[kind] = gm.open(link.attrs["href"]).text
    assert "Supper" not in files["stages"]
    assert "You already have Loot" in upload(gm, files["tables"], 400)
    upload(gm, files["tables"].replace("A purse", "A sack"), replaces="on")
    assert state_of(game).own.tables["loot"].bands[0].label == "A sack"

    game.id = game.empty
    for kind, (_, name) in OFFERED.items():
        assert name in upload(gm, files[kind], replaces="on")
        again = gm.open("world/download/", **{kind: name}).text
        assert again.replace("hidden = true\n", "") == files[kind], kind
    [fang] = state_of(game).cast()
    assert (fang.hidden, fang.meters["health"].value) == (True, 7)
    assert "Salt Law" not in game.stranger.open("pages/").text
    game.stranger.open("world/download/", 403, stages="Ford")


def test_a_file_with_a_mistake_adds_nothing(game):
    before = state_of(game)
    broken = 'tables = [{ name = "New", bands = ["Dust"] }]\n'
    broken += 'timers = [{ name = "T", length = 2, then = "Zed hp -1" }]'
    assert "timers[1].then" in upload(game.gm, broken, 400)
    assert "a whole game" in upload(game.gm, GAME, 400)
    assert "not valid TOML" in upload(game.gm, "<html>", 400)
    assert state_of(game) == before
    game.gm.open("world/download/", 404, tables="Gone")


def test_a_renamed_thing_is_followed_by_every_rule_that_names_it(game):
    gm = game.gm
    ford = gm.get("stages/")["results"][0]["id"]
    change(gm, "world/tables/", "Loot", name="Spoils")
    change(gm, "world/timers/", "Dusk", name="Night", again="4")
    change(gm, "world/moves/", "Big Bite", name="Savage Maul")
    change(gm, "world/moves/", "Wolf", name="Hound")
    assert "It is now called Weir." in change(gm, f"world/stages/{ford}/", "Ford", name="Weir").text
    assert "Weir" in gm.open(f"world/stages/{ford}/").text
    saved = gm.open("world/scenario.toml", world="yes").text.lower()
    assert [old for old in ("dusk", "bite", "wolf", "ford") if old in saved] == []
    assert saved.count("loot") == saved.count("loot hoard") == 2
    state = state_of(game)
    assert list(state.screen.plot.stages) == ["weir", "supper"]
    assert [each.again for each in state.screen.fuses.values()] == [4]
    assert sorted(state.party()[0].meters) == ["health", "savage_maul"]
    gm.publish()
    assert state_of(game).party()[0].meters["health"].value == 7

    assert (
        "already a table" in change(gm, "world/tables/", "Spoils", 400, name="loot hoard", dice="1d1+0").text
    )
    assert state_of(game).own.tables["spoils"] == state.own.tables["spoils"]


def test_each_part_of_a_stage_is_changed_in_place_and_keeps_what_its_form_does_not_show(game):
    gm = game.gm
    ford = gm.get("stages/")["results"][0]["id"]
    path = f"world/stages/{ford}/"
    change(gm, path, "Pup", name="Cub", count=2, pools="health 3")
    change(gm, path, "Bank", name="Shore")
    change(gm, path, "Flood", name="Tide", length="1d4")
    change(gm, path, "Wade", label="Swim", then="health -2")
    stage = state_of(game).screen.plot.stages["ford"]
    [cub], [tide], [swim] = stage.characters, stage.timers, stage.choices
    assert (cub.name, cub.count, cub.pools, cub.room) == ("Cub", 2, {"health": 3}, "Shore")
    assert (cub.like, cub.traits) == ("Wolf", ["Lucky +1"])
    assert (tide.length, tide.then, swim.label, swim.then) == (
        "1d4",
        ["Cub health -1"],
        "Swim",
        ["health -2"],
    )
    assert stage.then == ["party rolls on Loot", "timer Tide +1", "party moves to Shore"]
