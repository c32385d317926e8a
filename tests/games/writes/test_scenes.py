import re

import pytest

from tests.games.table import words


@pytest.fixture
def split(make_table):
    """Ash and Bo are in the cellar, and Cy stays behind."""
    table = make_table("units", group_posts=True)
    body = {"name": "Cellar", "characters": [table.ash.character, table.bo.character]}
    table.gm.call("post", "scenes/", body)
    table.cellar = next(each["id"] for each in table.gm.get("scenes/")["results"] if each["name"] == "Cellar")
    return table


def readers(table, text):
    people = (*table.players, table.stranger)
    return [each.name[:3] for each in people if any(text in post["html"] for post in each.posts())]


def free_play(table):
    table.gm.call("patch", f"scenes/{table.cellar}/", {"free_play": True})


def test_a_groups_posts_go_to_that_group_unless_sent_to_everyone(split):
    split.ash.post("Damp here.")
    split.ash.post("Can you hear us?", to=["Everyone"])
    split.gm.post("A rat.", to=["cellar"])
    assert readers(split, "Damp") == readers(split, "A rat") == ["ash", "bo-"]
    assert readers(split, "hear us") == ["ash", "bo-", "cy-", "str"]
    assert "Only for ash-player, bo-player" in words(split.ash.submit("game/echo/", text="Hello").text)


def test_each_group_sees_its_own_part_of_the_turn_post(split):
    split.ash.act("soul 1 light the cellar")
    split.cy.act("soul 1 bar the gate")
    split.gm.publish(narrations={split.ash.character: "Barrels.", split.cy.character: "Quiet."})
    assert (readers(split, "Barrels"), readers(split, "Quiet")) == (["ash", "bo-"], ["cy-"])


def test_a_scene_held_over_keeps_its_action_and_its_narration_for_the_next_turn(split):
    split.ash.act("soul 2")
    split.cy.act("soul 3")
    post = split.gm.publish(
        rulings={"held": [split.cellar]}, narrations={split.ash.character: "Still waiting."}
    )
    assert [each["meters"]["strain"]["value"] for each in split.gm.get("state/")["characters"]] == [0, 0, 3]
    assert "Still waiting." not in split.gm.reads(post)
    assert "Ash: strain +2" in split.bo.reads(split.gm.publish())
    assert readers(split, "Still waiting.") == ["ash", "bo-"]


def test_in_free_play_a_move_resolves_on_posting_and_an_edit_does_not_roll_again(split):
    free_play(split)
    post = split.ash.act("task pick the lock")
    assert [roll["notation"] for roll in post["rolls"]] == ["1d100"]
    edited = split.ash.edit(post, "[action]purpose pick the lock[/action]")
    assert (edited["rolls"], "has been resolved" in edited["notice"]) == (post["rolls"], True)
    split.ash.call("delete", f"posts/{post['id']}/")
    assert split.bo.see(post)["rolls"] == post["rolls"]
    assert split.gm.get("turns/1/")["missing"] == [split.cy.character]


def test_in_free_play_free_text_waits_for_one_press_by_the_gm(split):
    free_play(split)
    assert "waits for the GM" in split.ash.act("taste the wine")["notice"]
    assert "for you to rule on" in split.gm.open("/").text
    assert "waits for you, in free play" in split.gm.open("/notices/").text
    row = split.gm.open("desk/").context["desk"].waiting_in_free_play[0]
    fields = {
        "do": f"now:{split.ash.character}",
        "action_key": row.key,
        "text": "Vinegar.",
        "now-verdict": "fails",
    }
    kept = split.gm.submit("desk/", expect=400, **fields, **{"now-consequences": "strian +1"})
    assert ("Vinegar." in kept.text, 'value="strian +1"' in kept.text) == (True, True)
    split.gm.submit("desk/", **fields)
    split.gm.submit("desk/", expect=400, **fields)
    told = words(split.bo.posts()[-1]["html"])
    assert re.match(
        r"Vinegar\. Ash [\w ]*to taste the wine.* Ash taste the wine Ash fails\. GM's ruling$", told
    )
    assert (split.row.turn, split.gm.get("")["phase"], readers(split, "Vinegar")) == (
        1,
        "open",
        ["ash", "bo-"],
    )
