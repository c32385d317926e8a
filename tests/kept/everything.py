"""One campaign with what a ruleset's demo lacks: a pack, a map, prose, threads, pages and votes."""

from tests.games.table import Person, Table

NAME = "everything"
PROSE = (
    "I swing my longsword at the ogre.\n[X] Hold the ford",
    "Ash slashes at the ogre again.",
)
SCENARIO = """
title = "The ford"
ruleset = "freeform"
preset = "Fifth Edition"
rooms = [{ name = "Ford", grid = { width = 8, height = 6, walls = ["C1", "C2"] } }]

[[characters]]
name = "Ash"
at = "B4"
sheet = { class = "Fighter", level = 5 }
items = ["Longsword", "Chain Mail"]

[[characters]]
name = "Ogre"
npc = true
like = "Ogre"
at = "E4"
"""


def _people(campaign, gm):
    table = Table.__new__(Table)
    table.id, table.gm = campaign, Person(table, gm)
    return table, table.gm


def play_everything():
    table, gm = _people(None, "demo-gm")
    table.id = gm.call("post", "/api/v1/campaigns/", {"scenario": SCENARIO})["id"]
    ash = Person(table, "demo-ash")
    hero = next(each["id"] for each in gm.get("characters/")["results"] if each["name"] == "Ash")
    ash.call("post", f"characters/{hero}/claim/")

    thread = gm.call("post", "threads/", {"title": "The campfire"})["id"]
    poll = gm.post("[poll=When do we play?]\nFriday\nSunday\n[/poll]", thread=thread)["id"]
    ash.call("put", f"posts/{poll}/poll/ballot/", {"option": "Sunday"})
    page = gm.call("post", "pages/", {"title": "The river", "text": "It is deep."})["id"]
    gm.call("patch", f"pages/{page}/", {"text": "It is **deep** and cold."})
    gm.call("post", "pages/", {"title": "The ogre's debt", "text": "He owes the miller.", "audience": []})
    for prose in PROSE:
        reading = ash.call("post", f"characters/{hero}/readings/", {"text": prose})["readings"][0]
        assert "longsword" in reading.lower()
        ash.post(prose, action=reading)
        gm.publish("The water runs on.")
    gm.publish("Dusk falls.")
    return table.id


def assert_everything_is_there(campaign, gm_name):
    _, gm = _people(campaign, gm_name)
    assert gm.get("pack/")["name"] == "Fifth Edition"
    (grid,) = gm.get("grids/?turn=1")["results"]
    assert len(grid["tokens"]) == 2
    assert [each["text"] for each in gm.get("turns/1/tally/")["results"]] == ["Hold the ford"]

    thread = next(each for each in gm.get("threads/")["results"] if each["title"] == "The campfire")
    (post,) = gm.posts(thread=thread["id"])
    assert [each["votes"] for each in gm.get(f"posts/{post['id']}/poll/")["options"]] == [0, 1]
    pages = {each["title"]: each["id"] for each in gm.get("pages/")["results"]}
    assert pages.keys() == {"The river", "The ogre's debt"}
    assert "deep</" in gm.get(f"pages/{pages['The river']}/")["html"]
    assert len(gm.get(f"pages/{pages['The river']}/history/")["results"]) == 2

    turns = [each for each in gm.posts() if each["is_turn"]][:2]
    assert ["longsword" in each["html"].lower() for each in turns] == [True, True]
