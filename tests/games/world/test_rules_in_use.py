"""A rule that something else uses cannot be removed, and the refusal names what uses it."""

import pytest

from tests.games.world.using import names

ARMOURY = """
ruleset = "freeform"
stats = { str = 1, dex = 1, wit = 1, luck = 1, grit = 1, spare = 1 }
players_edit = ["spare", "money"]
meters = [
  { name = "hp", maximum = 7, thresholds = [{ at = 0, then = ["rolls on Scars"] }] },
  { name = "slots", maximum = 2 },
  { name = "dread", maximum = 3 },
  { name = "heat", maximum = 3 },
]
formulas = [{ name = "ac", formula = "10 + @dex", npcs = true }]
initiative = { roll = "1d20+@wit" }
characters = [{ name = "Ash" }, { name = "Imp", npc = true }]
timers = [{ name = "Dusk", length = 3, then = ["roll on Weather", "Ash heat -1"] }]
tables = [
  { name = "Loot", dice = "1d6+@luck", bands = ["1-7: Dust -> gains Idol"] },
  { name = "Scars", bands = ["Ugly"] },
  { name = "Weather", bands = ["Rain"] },
  { name = "Omens", bands = ["Crows"] },
]
entries = [
  { name = "Attack", aim = "foe", roll = "1d20+@str", against = "@target.ac", success = "target hp -1" },
  { name = "Zap", cost = "1 slots" },
  { name = "Bite", aim = "foe" },
  { name = "Pray" },
  { name = "Idol", kind = "item" },
  { name = "Fang", kind = "item" },
]

[[stages]]
name = "Den"
then = ["roll on Omens", "party dread -1d4+@grit"]
characters = [{ name = "Wolf", npc = true, tactic = ["bite anyone"], items = ["Fang"] }]
choices = [{ label = "Kneel", action = "pray" }]
"""


@pytest.fixture
def gm(table):
    table.id = table.gm.call("post", "/api/v1/campaigns/", {"scenario": ARMOURY})["id"]
    return table.gm


def test_what_is_in_use_stays_and_the_refusal_names_the_user(gm):
    for path, name, user in [
        ("stats", "str", "the move Attack"),
        ("stats", "dex", "the formula for ac"),
        ("stats", "wit", "the initiative"),
        ("stats", "luck", "the table Loot"),
        ("stats", "grit", "the stage Den"),
        ("formulas", "ac", "the move Attack"),
        ("meters", "hp", "the move Attack"),
        ("meters", "slots", "the move Zap"),
        ("meters", "heat", "the timer Dusk"),
        ("meters", "dread", "the stage Den"),
        ("tables", "Scars", "a threshold of hp"),
        ("tables", "Weather", "the timer Dusk"),
        ("tables", "Omens", "the stage Den"),
        ("entries", "Idol", "the table Loot"),
        ("entries", "Fang", "the stage Den"),
        ("entries", "Bite", "the stage Den"),
        ("entries", "Pray", "the stage Den"),
    ]:
        assert user in gm.refused(400, "delete", f"{path}/?name={name}"), name
        assert name in names(gm, f"{path}/")
    assert "the stage Den" in gm.refused(400, "post", "entries/", {"name": "Bite"})


def test_what_nothing_uses_goes(gm):
    imp = gm.get("npcs/")["results"][0]["id"]
    assert "the move Attack" in gm.refused(400, "delete", f"meters/?name=hp&character={imp}")
    gm.call("delete", f"meters/?name=slots&character={imp}")
    gm.call("delete", f"meters/?name=heat&character={imp}")
    gm.call("delete", "stats/?name=spare")
    assert gm.get("editable/")["parts"] == ["money"]
    gm.call("post", "stats/", {"name": "ac", "value": 10})
    for path in "formulas/?name=ac", "entries/?name=Attack", "stats/?name=str", "meters/?name=hp":
        gm.call("delete", path)
    assert names(gm, "meters/") == ["slots", "dread", "heat"]


def test_a_move_in_a_standing_order_stays(table):
    table.gm.call("post", "entries/", {"name": "Guard"})
    table.ash.call("patch", f"characters/{table.ash.character}/absence/", {"standing_order": "guard"})
    assert "Ash's standing order" in table.gm.refused(400, "delete", "entries/?name=guard")
