"""Preparing stages, trying them, playing them with no GM, and saving them as a file."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from accounts.models import User
from games.models import Campaign, DemoCampaign, Trial
from games.writes import schedule, trials
from tests.games.table import Table, words
from tests.games.world.using import names, send

ADVENTURE = """
title = "The bell"
ruleset = "freeform"
autopilot = true
opening = "Gate"
characters = [{ name = "Ash" }]

[[stages]]
name = "Gate"
narration = "A [b]shut[/b] gate."
only_choices = true
choices = [{ label = "Ring [twice]", then = "stage zqsupper begins" }]

[[stages]]
name = "zqsupper"
narration = "They let you in."
ending = "won"
"""


def build_ambush(table):
    gm = table.gm
    page = gm.submit("world/stages/", name="Ambush").request["PATH_INFO"]
    send(gm, page, "room", name="Ford", range="close", reached_from="Yard")
    send(gm, page, "npc", name="Bandit", count=2, pools="Health = 4")
    send(gm, page, "timer", name="Flood", length="2", then="party health -3\r\n\r\nBandit health -4")
    send(gm, page, "story", narration="Reeds move.", then="party moves to Ford")
    return page


def test_a_stage_is_hidden_until_it_is_dropped_in_and_a_second_click_adds_nothing(keep):
    page = build_ambush(keep)
    assert "Bandit" not in str(keep.ash.get("state/now/")) + str(keep.ash.get("events/"))
    for _ in range(2):
        keep.gm.submit(page + "begin/")
    assert names(keep.ash, "characters/") == ["Ash", "Bo", "Cy", "Bandit", "Bandit 2"]
    assert names(keep.ash, "timers/") == ["Flood"]
    assert words(keep.ash.posts()[-1]["html"]) == "Reeds move."


def test_a_mistake_in_a_stage_is_refused_as_it_is_typed(keep):
    page = build_ambush(keep)
    assert "Did you mean “Bandit”" in send(keep.gm, page, "story", 400, when="Bandt is dead")
    assert "no whisper" in send(keep.gm, page, "story", 400, narration="[private=Ash]Psst[/private]")
    assert "Did you mean “narration”" in keep.gm.refused(
        400, "post", "stages/", {"name": "X", "naration": ""}
    )


def test_a_trial_counts_what_would_happen_and_changes_nothing(keep):
    gm = keep.gm
    timer = {"name": "Flood", "length": 2, "then": ["Ash health -3", "Bo is dead", "Bandit is dead"]}
    stage = gm.call("post", "stages/", {"name": "Ford", "characters": {"name": "Bandit"}, "timers": timer})[
        "id"
    ]
    assert "neither a move" in gm.refused(400, "post", f"stages/{stage}/trial/", {"orders": {"ash": "sing"}})
    assert "1 to 500" in gm.refused(400, "post", f"stages/{stage}/trial/", {"runs": 501})
    seq = keep.row.seq
    gm.call("post", f"stages/{stage}/trial/", {"runs": 5})
    assert not gm.get(f"stages/{stage}/trial/")["done"]
    trials.run_trial(Trial.objects.get().pk)
    figures = gm.get(f"stages/{stage}/trial/")["figures"]
    assert (figures["runs"], figures["rounds"], figures["outcomes"]) == (5, 2, {"The foes go down": 1})
    assert [(each["dead"], each["changes"]) for each in figures["costs"]] == [
        (0, {"health": -3}),
        (1, {}),
        (0, {}),
    ]
    assert "health -3.0" in words(gm.open(f"world/stages/{stage}/trial/").text)
    assert keep.row.seq == seq


def test_a_clone_has_the_sheet_and_the_tactic_of_its_model(keep):
    guard = keep.gm.call("post", "npcs/", {"name": "Guard", "hidden": True, "stats": {"str": 3}})["id"]
    keep.gm.call("patch", f"npcs/{guard}/", {"tactic": "go Hall"})
    keep.gm.submit(f"world/npcs/{guard}/clone/", count=2)
    npcs = keep.gm.get("npcs/")["results"]
    assert [each["name"] for each in npcs] == ["Guard", "Guard 2", "Guard 3"]
    assert {(each["hidden"], each["tactic"], each["stats"]["str"]) for each in npcs} == {(True, "go Hall", 3)}


def test_a_saved_campaign_starts_another_that_saves_the_same(keep):
    gm = keep.gm
    build_ambush(keep)
    gm.call("post", "presets/", {"name": "Roll to Dodge"})
    gm.post("No running. [note]zqnote[/note]", thread="rules")
    rules = gm.get("scenario/")["scenario"]
    assert ("Dodge" in rules, "Bandit" in rules, "Yard" in rules) == (True, False, False)
    file = gm.open("world/scenario.toml", world="on").text
    assert ("Reeds move." in file, "No running." in file, "zqnote" in file) == (True, True, False)
    copy = gm.call("post", "/api/v1/campaigns/", {"scenario": file})["id"]
    assert gm.get(f"/api/v1/campaigns/{copy}/scenario/", world=True)["scenario"] == file


@pytest.fixture
def alone(db):
    table = Table(players=())
    fields = {"scenario-access": "public", "alone": "yes"}
    table.stranger.submit(
        "/campaigns/new/", **fields, **{"scenario-file": SimpleUploadedFile("a.toml", ADVENTURE.encode())}
    )
    table.id = Campaign.objects.latest("pk").pk
    return table


def test_an_adventure_plays_itself_to_its_ending_and_shows_no_later_stage(alone):
    player = alone.stranger
    ash = player.get("characters/")["results"][0]["id"]
    assert "shut gate" in words(player.open().text)
    assert "can only choose" in player.refused(400, "post", "posts/", {"text": "[action]climb[/action]"})
    player.refused(403, "get", "stages/")
    alone.gm.open(expect=404)
    assert "21 days" in player.refused(409, "post", "take-on/")

    player.submit(f"cast/{ash}/choose/1/", choice="Ring [twice]")
    schedule.meet_deadline(alone.id)
    assert "is over" in words(player.submit(f"cast/{ash}/choose/1/", choice="Ring [twice]").text)
    alone.work()
    page = words(player.open().text)
    assert "The adventure is won." in page
    assert "They let you in." in page
    assert alone.row.status == "finished"
    assert "zqsupper" not in page + str(player.get("events/"))


def test_only_an_open_demo_gives_a_passer_by_an_account_and_a_game(db, settings):
    table = Table(players=())
    visitor, grey_hill = table.passer_by, {"adventure": "icrpg/grey-hill"}
    assert visitor.submit("/play/", **grey_hill).request["PATH_INFO"] == "/accounts/login/"
    DemoCampaign.objects.create(campaign_id=table.id)
    settings.SIGN_UP = "invite"
    assert "Play now" not in visitor.open("/").text
    assert visitor.submit("/play/", **grey_hill).request["PATH_INFO"] == "/accounts/login/"
    settings.SIGN_UP = "open"
    assert "needs a GM" in visitor.submit("/play/", adventure="skirmish/kestrel-relay").text
    assert "Play now" in visitor.open("/").text
    page = visitor.submit("/play/", **grey_hill)
    assert ("It made me strong" in page.text, "Weapon 13" in page.text) == (True, False)
    table.gm.open(page.request["PATH_INFO"], expect=404)


def test_guests_count_against_the_sign_up_rate(db, settings):
    table = Table(players=())
    DemoCampaign.objects.create(campaign_id=table.id)
    settings.SIGN_UP, settings.ACCOUNT_RATE_LIMITS = "open", {"signup": "1/h/ip"}
    first, second = (Client().post("/play/", {"adventure": "icrpg/grey-hill"}, follow=True) for _ in range(2))
    assert ("It made me strong" in first.text, "Too many games" in second.text) == (True, True)
    assert User.objects.filter(username__startswith="guest-").count() == 1


def test_a_rulesets_form_does_what_its_consequence_would(db):
    table = Table("icrpg", players=())
    assert "The TARGET is 15" in words(
        table.gm.submit("world/hazards/", form="tool0", **{"tool0-number": 15}).text
    )
    assert "not part of an amount" in send(table.gm, "world/hazards/", "tool1", 400, way="-", amount="1 or 2")
    send(table.gm, "world/hazards/", "tool1", way="-", amount="9")
    assert table.gm.get("scenes/")["results"][0]["values"] == {"target": 12}
