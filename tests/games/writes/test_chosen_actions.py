"""A post's action may be a reading of its prose, which is not in its text."""

import pytest

from games.composing.chosen_action import as_free_text
from tests.games.archives.moving import exported_for, imported
from tests.games.table import words

PROSE = "Ash spits, and swings at the rat."


@pytest.fixture
def fight(make_table):
    table = make_table("icrpg", players=("Ash", "Bo"))
    table.rat = table.gm.add_npc("Rat")
    return table


def action_of(table, person=None):
    return table.row.state.actions.get((person or table.ash).character)


def read(person, text, character=None):
    return person.call("post", f"characters/{character or person.character}/readings/", {"text": text})


def choose(person, post, action, expect=200):
    return person.call("post", f"posts/{post['id']}/action/", {"action": action}, expect, format="json")


def test_a_post_is_read_without_its_markup_and_the_marks_are_offsets_into_it(fight):
    text = "[quote=Bo]attack Bo[/quote] [b]attack Rat[/b] [ooc]or flee?[/ooc]"
    found = read(fight.ash, text)
    assert (found["readings"][0].split()[:2], found["sure"]) == (["attack", "Rat"], True)
    assert " ".join(text[start:end] for start, end in found["details"][0]["marks"]) == "attack Rat"
    assert read(fight.ash, "[quote=Bo]attack Rat[/quote]")["readings"] == [""]
    assert read(fight.ash, "")["readings"] == [""]
    assert read(fight.ash, "I flee. [action]attack Rat[/action]")["readings"] == found["readings"]


def test_readings_are_for_ones_own_character_and_a_post_of_lawful_size(fight):
    path = f"characters/{fight.ash.character}/readings/"
    assert "not your character" in fight.bo.refused(403, "post", path, {"text": PROSE})
    assert "200,000" in fight.ash.refused(400, "post", path, {"text": "x" * 200_001})
    assert "never closed" in fight.ash.refused(400, "post", path, {"text": "[private]attack Rat"})


def test_a_reading_is_declared_as_a_typed_move_and_the_text_stays_as_written(fight):
    assert fight.ash.post(PROSE)["acts_in_turn"] is None
    post = fight.ash.post(PROSE, action="attack Rat")
    assert (post["acts_in_turn"], words(post["html"])) == (1, PROSE)
    assert action_of(fight).move.name == "attack"
    assert "Attack Rat" in words(fight.bo.open().text)
    assert fight.gm.publish()["rolls"]


def test_a_reading_that_cannot_be_declared_stops_the_post(fight):
    before = fight.gm.posts()
    assert "nobody of that name" in fight.ash.refused(
        400, "post", "posts/", {"text": PROSE, "action": "attack Zed"}
    )
    assert "game thread" in fight.ash.refused(
        400, "post", "posts/", {"text": "x", "action": "", "thread": "ooc"}
    )
    assert "no words" in fight.ash.refused(400, "post", "posts/", {"text": "[ooc]Hi[/ooc]", "action": ""})
    assert fight.gm.posts() == before


def test_words_left_to_the_gm_are_free_text_even_if_they_look_like_a_move(fight):
    post = fight.ash.post("[i]attack[/i] Rat [ooc]as a feint[/ooc]", action="")
    assert (action_of(fight).move, action_of(fight).post) == (None, post["id"])
    fight.ash.edit(post, "Ash only pretends to attack.")
    desk = words(fight.gm.open("desk/").text)
    assert ("only pretends" in desk, "as a feint" in desk) == (True, False)


def test_a_move_outlasts_an_edit_and_goes_with_its_post(fight):
    post = fight.ash.post(PROSE, action="attack Rat")
    declared = action_of(fight)
    fight.ash.edit(post, f"{PROSE} It squeals.")
    assert action_of(fight) == declared
    fight.ash.call("delete", f"posts/{post['id']}/")
    assert action_of(fight) is None


@pytest.mark.parametrize("action", ["attack Rat", ""])
@pytest.mark.parametrize(
    ("text", "more"),
    [("Ash smiles. [private]attack Rat[/private]", {}), ("attack Rat", {"to": ["gm"]})],
)
def test_an_action_is_no_more_public_than_its_words(fight, text, more, action):
    fight.ash.post(text, action=action, **more)
    assert not fight.row.state.viewer(fight.row.state.characters[fight.bo.character].member).sees(
        action_of(fight).audience
    )
    assert (
        "attack rat"
        not in words(fight.bo.open().text + fight.bo.open(f"posts/{fight.gm.publish()['id']}/").text).lower()
    )


@pytest.mark.parametrize(
    ("text", "is_public"),
    [
        (f"{PROSE} [private]He hopes nobody saw him flinch.[/private]", True),
        ("Ash spits, and swings at [private]the rat[/private].", False),
        (f"Ash smiles. [private=Bo]{PROSE}[/private]", False),
        # The words give no such move, so nobody can say which of them it came from.
        ("Ash smiles. [private]Now.[/private]", False),
    ],
)
def test_a_move_is_public_only_if_the_open_words_alone_give_it(fight, text, is_public):
    offered = read(fight.ash, PROSE)["readings"][0]
    fight.ash.post(text, action=offered)
    assert (action_of(fight).audience is None) == is_public


def test_an_edit_that_hides_the_words_hides_the_action(fight):
    post = fight.ash.post("attack Rat", action="attack Rat")
    assert action_of(fight).audience is None
    fight.ash.edit(post, "Ash smiles. [private]attack Rat[/private]")
    assert (action_of(fight).audience is None, action_of(fight).move.name) == (False, "attack")


def test_the_author_alone_chooses_changes_and_withdraws_until_the_turn_closes(fight):
    post = fight.ash.post(PROSE)
    for other in (fight.bo, fight.gm):
        choose(other, post, "attack Rat", expect=403)
    assert choose(fight.ash, post, "")["acts_in_turn"] == 1
    assert choose(fight.ash, post, None)["acts_in_turn"] is None
    choose(fight.ash, post, "attack Rat")
    fight.gm.resolve()
    for action in ("", None):
        assert "has closed" in choose(fight.ash, post, action, expect=409)["detail"]
    assert (action_of(fight).move.name, fight.row.state.late_actions) == ("attack", {})


def test_in_free_play_a_move_runs_once_whether_it_is_chosen_with_the_post_or_later(fight):
    fight.gm.call("patch", "scenes/0/", {"free_play": True})
    at_once = fight.ash.post(PROSE, action="attack Bo")
    assert at_once["rolls"]
    choose(fight.ash, at_once, "attack Rat", expect=409)
    later = fight.ash.post(PROSE, action="")
    fight.ash.edit(later, f"{PROSE} Again.")
    choose(fight.ash, later, "attack Rat")
    assert (bool(fight.bo.posts()[-1]["rolls"]), action_of(fight)) == (True, None)
    choose(fight.ash, later, "attack Rat", expect=409)


@pytest.mark.parametrize("action", ["waves [private]a hidden knife[/private]", "waves [gm only] a knife"])
def test_a_reading_cannot_have_a_secret_of_its_own(fight, action):
    assert "shown whole" in fight.ash.refused(400, "post", "posts/", {"text": PROSE, "action": action})
    assert "shown whole" in choose(fight.ash, fight.ash.post(PROSE), action, expect=400)["detail"]


def test_a_post_made_after_the_turn_closed_may_be_given_an_action_for_the_next(fight):
    early = fight.bo.post(PROSE)
    fight.gm.draft()
    late = fight.ash.post(PROSE)
    assert ["What does" in each.open().text for each in (fight.ash, fight.bo)] == [True, False]
    choose(fight.bo, early, "attack Rat", expect=409)
    assert choose(fight.ash, late, "attack Rat")["acts_in_turn"] == 2
    assert (action_of(fight), [*fight.row.state.late_actions]) == (None, [fight.ash.character])


@pytest.mark.parametrize("how", ["waits", "withdrawn", "replaced", "queued"])
def test_free_text_that_is_edited_into_a_secret_leaves_the_archives_of_others(fight, how):
    if how == "queued":
        fight.gm.call("patch", "scenes/0/", {"free_play": True})
        fight.ash.act("waits")
    post = fight.ash.post("Ash smiles. He pockets the zqruby.", action="")
    if how == "withdrawn":
        choose(fight.ash, post, None)
    if how == "replaced":
        fight.ash.act("waits")
    assert b"zqruby" in exported_for(fight.bo)
    fight.ash.edit(post, "Ash smiles. [private]He pockets the zqruby.[/private]")
    assert [b"zqruby" in exported_for(each) for each in (fight.ash, fight.bo)] == [True, False]


def test_a_post_is_still_just_talk_once_its_campaign_has_moved(fight):
    choose(fight.ash, fight.ash.post(PROSE), None)
    fight.bo.post("Bo spits, and swings at the rat.")
    for table in fight, imported(fight):
        assert [each["sure"] for each in table.gm.get("turns/1/readings/")["open"]] == [False, True]
    assert b'"talk"' not in exported_for(fight.bo)


def test_a_spoiler_stays_out_of_the_words_that_the_turn_post_quotes():
    assert as_free_text("Ash pulls the lever. [spoiler]It is the trap.[/spoiler]") == "Ash pulls the lever."
    assert as_free_text("[spoiler=Action]Ash pulls the lever.[/spoiler]") == "Ash pulls the lever."
