"""What the pages, the API and the notices tell a group of another that is kept apart from it."""

import json

import pytest

from tests.games.archives.moving import exported_for, verified
from tests.games.table import words

DOINGS = "gains Idol; is poisoned for 3; hp -2"


@pytest.fixture
def apart(make_table):
    """Ash is in the cellar, where a turn has been played."""
    table = make_table(group_posts=True)
    gm, ash = table.gm, table.ash
    gm.call("post", "meters/", {"name": "hp", "maximum": 10})
    table.cellar = gm.call("post", "scenes/", {"name": "Cellar", "characters": [ash.character]})["id"]
    ash.act("rob the shrine")
    ash.post("[private][roll=zqown]1d6[/roll][/private]")
    step = {"roll": "1d997", "consequences": DOINGS}
    table.turn = gm.publish("Night.", rulings={"rows": {ash.character: {"steps": [step]}}})
    return table


def everything_for(person, character):
    sheet = f"cast/{character}/"
    pages = ["", "cast/", sheet, f"{sheet}why/", "turns/1/", "charts/"]
    routes = ["posts/", "events/", "characters/", "state/", "state/now/", "charts/", "replay/1/"]
    texts = [words(person.open(path).text) for path in pages] + [json.dumps(person.get(p)) for p in routes]
    if person.name:
        texts += [person.open("/notices/").text, exported_for(person).decode()]
    return " ".join(texts)


def test_another_group_reads_none_of_it_until_they_meet(apart):
    ash = apart.ash.character
    told = ("Idol", "poisoned", "8/10", "shrine", "1d997")
    assert all(each in everything_for(apart.ash, ash) for each in told)
    for outsider in apart.bo, apart.passer_by:
        read = everything_for(outsider, ash)
        assert [each for each in told if each in read] == []
        assert outsider.get(f"characters/{ash}/")["meters"]["hp"]["value"] == 10
    assert "as last seen" in apart.bo.open("cast/").text
    assert "as last seen" not in apart.gm.open("cast/").text
    panel = words(apart.bo.open("").text)
    assert ("Ash as last seen" in panel, "Bo as last seen" in panel) == (True, False)

    apart.gm.call("post", f"scenes/{apart.cellar}/merge/", {"into": 0})
    assert apart.bo.get(f"characters/{ash}/")["meters"]["hp"]["value"] == 8
    assert "shrine" not in everything_for(apart.bo, ash)
    verified(exported_for(apart.bo))


def test_the_veil_shows_what_a_group_saw_and_not_what_was_private(apart):
    apart.set(status="finished")
    apart.gm.call("post", "veil/")
    assert [roll["notation"] for roll in apart.bo.see(apart.turn)["rolls"]] == ["1d997"]
    read = json.dumps(apart.passer_by.posts())
    assert ("rob the shrine" in read, "zqown" in read) == (True, False)


def test_the_merged_group_reads_a_held_action_unless_it_was_secret(apart):
    gm, ash, bo = apart.gm, apart.ash, apart.bo
    gm.call("post", f"scenes/{apart.cellar}/join/", {"characters": [bo.character]})
    ash.act("swing the idol")
    bo.post("[private][action]pocket a coin[/action][/private]")
    gm.publish(rulings={"held": [apart.cellar]})
    gm.call("post", f"scenes/{apart.cellar}/merge/", {"into": 0})
    read = apart.cy.reads(gm.publish())
    assert ("swing the idol" in read, "pocket a coin" in read) == (True, False)


@pytest.mark.parametrize("how", ["retires", "leaves"])
def test_a_lone_scouts_sheet_stays_as_last_seen_when_they_go(apart, how):
    ash = apart.ash.character
    if how == "retires":
        apart.gm.call("delete", f"characters/{ash}/")
    else:
        apart.ash.call("delete", f"members/{apart.ash.name}/")
    apart.gm.publish()
    assert "Idol" not in everything_for(apart.bo, ash)
    verified(exported_for(apart.bo))


@pytest.mark.parametrize("how", ["cued", "placed"])
def test_a_stage_begins_for_the_one_group_that_it_is_about(apart, how):
    gm, ash = apart.gm, apart.ash.character
    stage = {
        "name": "Ambush",
        "narration": "The lid lifts.",
        "characters": [{"name": "Ghoul", "scene": "Cellar" if how == "placed" else ""}],
        "timers": [{"name": "Collapse", "length": 3}],
        "choices": [{"label": "Scarper"}],
        "only_choices": True,
    }
    key = gm.call("post", "stages/", stage)["id"]
    if how == "cued":
        apart.ash.act("open the coffin")
        gm.publish(rulings={"rows": {ash: {"steps": [{"consequences": "stage Ambush begins"}]}}})
    else:
        gm.call("post", f"stages/{key}/begin/")
    told = ["The lid lifts", "Ghoul", "Collapse", "Scarper"]
    theirs, others = everything_for(apart.ash, ash), everything_for(apart.bo, ash)
    assert [each for each in told if each in theirs and each not in others] == told
    apart.bo.act("wait")


def test_a_move_at_someone_in_another_group_is_refused_when_posted(make_table):
    table = make_table("icrpg", group_posts=True)
    table.gm.call("post", "scenes/", {"name": "Cellar", "characters": [table.ash.character]})
    assert "out of reach" in table.bo.refused(400, "post", "posts/", {"text": "[action]attack Ash[/action]"})


def test_a_delayed_ruling_on_one_group_is_its_timer_and_the_gm_reads_what_it_does(apart):
    apart.gm.call("post", "adjustments/", {"consequences": ["Ash after 2: target takes 3"]})
    assert ["Countdown" in each.open().text for each in (apart.ash, apart.bo)] == [True, False]
    assert [each["fuse"]["then"] for each in apart.gm.get("timers/")["results"]] == [["Ash takes 3"]]
