"""What an edit, and a post that is wholly private, leave for those who may not read them."""

import json

import pytest

from tests.games.archives.moving import exported_for, verified
from tests.games.table import words

BIG = "[[10d1000]]"


def versions(person, post):
    return [words(each["html"]) for each in person.get(f"posts/{post['id']}/history/")["results"]]


def trace(person, cursor):
    """All by which a reader could tell that something happened after the cursor."""
    updates = person.open("game/updates/", after=cursor).context["posts"]
    return person.posts(), person.get("events/", after=cursor)["results"], updates


@pytest.mark.parametrize(
    "text",
    [
        "[private=Bo]Hush.[/private]",
        "\u200b[private=Bo]Hush.[/private]\ufeff",
        " [b][private=Bo]Hush.[/private][/b]\n[gmroll]1d6[/gmroll]",
    ],
)
def test_a_wholly_private_post_leaves_no_trace(table, text):
    cursor = table.row.seq
    post = table.ash.post(text)
    assert trace(table.cy, cursor) == trace(table.passer_by, cursor) == ([], [], [])
    assert "Hush." in table.bo.reads(post)
    assert table.row.last_post_at is None


def test_a_wholly_private_post_reaches_whom_an_edit_adds(table):
    post = table.ash.post("[private=Bo]Hush.[/private]")
    table.ash.edit(post, "[private=Bo, Cy]Hush, both.[/private]")
    assert (len(versions(table.cy, post)), table.stranger.posts()) == (1, [])
    table.ash.edit(post, "Out loud.")
    assert versions(table.stranger, post) == ["Out loud."]
    for person in table.cy, table.stranger:
        verified(exported_for(person))


@pytest.mark.parametrize(
    "text",
    [
        f"Rain. {BIG} [private=Bo]two[/private]",
        f"Rain. {BIG}",
        f"[private]first[/private]\n\nRain. {BIG} [private=Bo]one[/private]",
    ],
)
def test_an_edit_of_only_a_private_part_leaves_no_trace(table, text):
    post = table.ash.post(f"Rain. {BIG} [private=Bo]one[/private]")
    cursor, before = table.row.seq, table.cy.see(post)
    assert table.ash.edit(post, text)["edited_at"] is not None
    after = table.cy.see(post)
    assert after | {"html": words(after["html"])} == before | {"html": words(before["html"])}
    assert trace(table.cy, cursor)[1:] == ([], [])
    assert (len(versions(table.cy, post)), len(versions(table.gm, post))) == (1, 2)
    assert "Edited" not in table.cy.open().text
    assert "Edited" in table.gm.open().text
    table.ash.edit(post, "Sun.")
    assert [each["number"] for each in table.cy.get(f"posts/{post['id']}/history/")["results"]] == [0, 1]
    verified(exported_for(table.cy))


@pytest.mark.parametrize(
    "edits",
    [
        ["I nod. [private]I am the werewolf.[/private]"],
        ["I nod. I am the [private=Bo]werewolf, of course[/private]."],
        ["I nod.", "I nod. [private]I am the werewolf.[/private]", "I nod."],
    ],
)
def test_words_edited_into_a_secret_are_in_no_version_that_others_read(table, edits):
    post = table.ash.post("I nod. I am the werewolf.")
    notices = [table.ash.edit(post, text)["notice"] for text in edits]
    assert sum("may have been seen" in each for each in notices) == 1
    archive = exported_for(table.cy)
    verified(archive)
    page = table.cy.open(f"posts/{post['id']}/history/").text
    assert "werewolf" not in " ".join([*versions(table.cy, post), page, archive.decode()])
    assert versions(table.cy, post)[-1].startswith("I nod.")
    assert versions(table.gm, post)[0] == versions(table.ash, post)[0] == "I nod. I am the werewolf."


def test_a_secret_sent_to_the_wrong_reader_is_taken_back_from_them(table):
    post = table.ash.post("Hm. [private=Cy]the jar[/private]")
    assert "may have been seen" in table.ash.edit(post, "Hm. [private=Bo]the jar[/private]")["notice"]
    assert versions(table.cy, post) == ["Hm."]


def test_an_honest_edit_beside_a_new_secret_keeps_the_history(table):
    post = table.ash.post("I opne the door.")
    assert table.ash.edit(post, "I open the door. [private]I pocket the key.[/private]")["notice"] == ""
    assert versions(table.cy, post) == ["I opne the door.", "I open the door."]


def test_a_common_word_in_a_new_secret_does_not_withhold_the_history(table):
    post = table.ash.post("I open the door.")
    table.ash.edit(post, "I open a door. [private]I pocket the key.[/private]")
    assert versions(table.cy, post) == ["I open the door.", "I open a door."]


def test_an_action_and_a_roll_made_private_keep_the_result_and_hide_the_words(table):
    text = "[roll=poison]10d1000[/roll] [action]poison the well[/action]"
    post = table.ash.post(f"Hm. {text}")
    assert table.ash.edit(post, f"Hm. [private]{text}[/private]")["rolls"][0] == post["rolls"][0]
    assert table.cy.see(post)["rolls"] == [post["rolls"][0] | {"dropped": True, "label": ""}]
    assert "poison" not in json.dumps(table.cy.see(post)) + exported_for(table.cy).decode()


def test_a_part_for_someone_who_cannot_read_the_post_is_pointed_out(table):
    post = table.ash.post("Psst. [private=Cy]And you.[/private]", to=["Bo"])
    assert post["notice"].startswith("Cy cannot read what is around the private part")


def test_a_picture_that_an_edit_removed_is_shown_to_those_who_may_read_that_version(table):
    shown, secret, hidden = (table.ash.upload()["url"] for _ in range(3))
    table.ash.edit(table.ash.post(f"[img]{shown}[/img] [private=Bo][img]{secret}[/img][/private]"), "Gone.")
    table.ash.edit(table.ash.post(f"See [img]{hidden}[/img]"), f"See [private][img]{hidden}[/img][/private]")
    answers = [
        [person.browser.get(url).status_code for url in (shown, secret, hidden)]
        for person in (table.bo, table.cy)
    ]
    assert answers == [[200, 200, 404], [200, 404, 404]]


@pytest.mark.parametrize(
    ("before", "after", "places"),
    [
        ("I attack: @", "First I look: @\nI attack: @", [1]),
        ("I attack: @", "First I look: @ I attack: @", [1]),
        ("I attack: @", "I attack: @\nThen I look: @", [0]),
        ("I atack the orc: @", "First I look: @\nI attack the orc: @", [1]),
        ("I look around. I attack: @", "I look around: @. I attack: @", [1]),
        ("I attack.\n@", "I look.\n@\nI attack.\n@", [1]),
        ("@ to hit", "@ to spot\n@ to hit", [1]),
        ("Look: @\nAttack: @", "Attack: @\nLook: @", [1, 0]),
        ("Look: @\nAttack: @", "Attack: @", [None, 0]),
        ("Look: @\nAttack: @", "Search: @\nAttack: @", [0, 1]),
        ("Damage @ @", "Damage @ @ @", [0, 1]),
        ("Damage @ @", "Fire damage @ @ @", [0, 1]),
        ("@ @", "Two swings: @ @", [0, 1]),
        ("@\n@", "Attack: @\n@", [0, 1]),
        ("@\n@", "First: @\nSecond: @", [0, 1]),
        ("@ @ @", "Str @ Dex @ Con @", [0, 1, 2]),
        ("Str @ Dex @", "Con @ Str @ Dex @", [1, 2]),
        ("Orc: @\nOrc: @", "Big orc: @\nSmall orc: @", [0, 1]),
        ("Attack: @\n@", "Attack: @\nDamage: @", [0, 1]),
        ("I swing. @", "I swing. @ Then I duck. @", [0]),
        ("I atack: @", "I look: @\nI attack: @", [1]),
        ("I attack the orc: @", "I search the room: @\nI attack an orc: @", [1]),
        ("I attack the orc.\nRoll: @", "I look around.\nRoll: @\nI attack the orc.\nRoll: @", [1]),
        ("I attack! Result: @", "I look! Result: @\nI attack! Result: @", [1]),
        ("I roll @ to attack", "I roll @ to look\nThen I roll @ to attack", [1]),
        ("Rain falls. I attack: @", "Rain falls. I look: @\nI attack: @", [1]),
        ("I attack: @", "I attack: @\nI attack again: @", [0]),
        ("我攻击兽人：@", "我先观察：@\n我攻击那个兽人：@", [1]),
    ],
)
def test_a_roll_stays_with_its_words(table, before, after, places):
    post = table.ash.post(before.replace("@", BIG))
    rolls = table.ash.edit(post, after.replace("@", BIG))["rolls"]
    assert [rolls.index(each) if each in rolls else None for each in post["rolls"]] == places


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("I attack: @", "Search: @\nSwing: @"),
        ("Look: @\nHit: @", "Swing: @"),
        ("@", "Look: @\nHit: @"),
        ("@", "Look: @\n@"),
        ("I attack the goblin: @", "I distract the goblin: @\nAttack: @"),
        ("Rolling @ for the attack", "Rolling @ for perception. Next, @ for the attack"),
        ("I attack the orc.\nRoll: @", "I look.\nRoll: @\nI attack the orc.\nMy roll: @"),
    ],
)
def test_an_edit_that_leaves_it_unclear_which_roll_is_which_is_refused(table, before, after):
    post = table.ash.post(before.replace("@", BIG))
    body = {"text": after.replace("@", BIG)}
    assert "not clear which 10d1000" in table.ash.refused(400, "patch", f"posts/{post['id']}/", body)
    assert table.ash.see(post)["rolls"] == post["rolls"]


def test_an_action_made_private_after_its_turn_is_said_to_stay_in_the_turn(table):
    post = table.ash.post("Hi. [action]poison the well[/action]")
    table.gm.publish()
    notice = table.ash.edit(post, "Hi. [private][action]poison the well[/action][/private]")["notice"]
    assert notice.startswith("Turn 1 is over, and its post still quotes the action")
