import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from engine.ruleset.lookup import ruleset_named
from games.models import Campaign
from games.reads.adventures import bundled
from tests.games.table import words

CAMPAIGNS = "/api/v1/campaigns/"
REACTOR = """
title = "The réacteur"
ruleset = "Units"
rooms = [{ name = "Dock" }, { name = "Core", from = "Dock" }]
timers = [{ name = "Meltdown", length = "1d4+1" }]
characters = [{ name = "Rook" }, { name = "Warden", npc = true, room = "Core" }]
"""


@pytest.fixture
def table(make_table):
    return make_table(players=())


def upload(person, text, expect=200):
    file = SimpleUploadedFile("reactor.toml", text.replace("\n", "\r\n").encode("utf-8-sig"))
    fields = {"scenario-access": "public", "scenario-file": file}
    return person.submit("/campaigns/new/", expect, **fields)


def test_an_uploaded_scenario_gives_the_campaign_and_a_stranger_claims_its_character(table):
    upload(table.gm, REACTOR)
    table.id = Campaign.objects.get(title="The réacteur", ruleset="units").pk
    stranger = table.stranger
    [rook] = stranger.get("characters/")["results"]
    assert (rook["name"], rook["unclaimed"]) == ("Rook", True)
    assert "Play Rook" in stranger.open("cast/").text
    assert "You now play Rook." in stranger.submit(f"cast/{rook['id']}/claim/").text
    state = stranger.get("state/now/")
    assert state["characters"][0]["player"] == "stranger"
    assert [each["name"] for each in state["rooms"] + state["timers"]] == ["Core", "Dock", "Meltdown"]
    assert "not free to claim" in table.gm.refused(400, "post", f"characters/{rook['id']}/claim/")


def test_a_mistake_is_given_with_its_place_and_makes_no_campaign(table):
    broken = REACTOR.replace('room = "Core"', 'room = "Cor3"')
    mistake = "characters[2].room: There is no room “Cor3”. Did you mean “Core”?"
    assert mistake in words(upload(table.gm, broken, 400).text)
    assert table.gm.refused(400, "post", CAMPAIGNS, {"scenario": broken}) == mistake
    assert "ruleset" in table.gm.refused(400, "post", CAMPAIGNS, {"scenario": ""})
    assert Campaign.objects.count() == 1


def test_the_api_takes_a_scenario_as_text_or_as_a_file(table):
    as_text = table.gm.call("post", CAMPAIGNS, {"scenario": REACTOR, "title": "Mine"})
    file = SimpleUploadedFile("reactor.toml", REACTOR.encode())
    as_file = table.gm.call("post", CAMPAIGNS, {"scenario": file}, format="multipart")
    assert [(each["title"], each["ruleset"]) for each in (as_text, as_file)] == [
        ("Mine", "units"),
        ("The réacteur", "units"),
    ]
    assert "not both" in table.gm.refused(400, "post", CAMPAIGNS, {"scenario": REACTOR, "ruleset": "karma"})


@pytest.fixture
def reactor_bundled(monkeypatch):
    monkeypatch.setattr(ruleset_named("units"), "adventures", {"reactor": REACTOR.encode()})
    bundled.cache_clear()
    yield
    bundled.cache_clear()


def test_a_bundled_adventure_is_chosen_on_the_page(table, reactor_bundled):
    fields = {"scenario-access": "private", "scenario-adventure": "units/reactor"}
    assert "Rook needs a player" in words(table.gm.submit("/campaigns/new/", **fields).text)
    assert Campaign.objects.get(ruleset="units").access == "private"


def test_every_bundled_adventure_starts_and_its_pages_open(table, reactor_bundled):
    assert "There is no adventure" in table.gm.refused(400, "post", CAMPAIGNS, {"adventure": "none"})
    for name, adventure in bundled().items():
        assert name in table.gm.open("/campaigns/new/").text
        made = table.gm.call("post", CAMPAIGNS, {"adventure": name})
        assert made["title"] == adventure.title
        for path in "cast/", "map/", "world/", "world/npcs/", "world/timers/":
            table.gm.open(f"/campaigns/{made['id']}/{path}")
