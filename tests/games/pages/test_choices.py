"""The choice of a post's action, in the composer and under the post, as it works without JavaScript."""

import pytest
from selectolax.lexbor import LexborHTMLParser

from games import tasks
from games.composing import readings
from tests.games.browser_form import form_on
from tests.games.table import words

SWING = "Ash spits, and attacks the rat."
TALK = "“Fine weather,” says Ash."


@pytest.fixture
def fight(make_table):
    table = make_table("icrpg", players=("Ash", "Bo"))
    table.rat = table.gm.add_npc("Rat")
    return table


def previewed(person, text, **more):
    """The composer's form once it has been shown the choices for a text."""
    return form_on(person, form_on(person, "", "Preview").send(text=text, **more), "Post")


def action_of(table, character=None):
    return table.row.state.actions.get(character or table.ash.character)


def under_posts(page):
    return [words(each.html) for each in LexborHTMLParser(page.text).css(".post-action button")]


def press(person, page, place):
    button = LexborHTMLParser(page.text).css(".post-action button")[place].attrs
    return person.submit(button["formaction"], meant=button["value"])


def test_a_sure_reading_is_selected_and_declared(fight):
    assert "reading" not in previewed(fight.ash, TALK).fields
    page = previewed(fight.ash, SWING).send()
    assert (action_of(fight).move.name, under_posts(page)) == ("attack", [])


def test_what_the_composer_selected_for_older_text_is_not_declared(fight):
    page = previewed(fight.ash, SWING).send(text=TALK)
    assert (action_of(fight), "was not declared" in page.text) == (None, True)
    assert words(fight.gm.posts()[-1]["html"]) == TALK


def test_the_writers_own_choice_outlasts_more_typing_but_not_a_typed_move(fight):
    form = previewed(fight.ash, SWING, reading="talk")
    assert form.fields["reading"] == ["talk"]
    form = previewed(fight.ash, SWING, reading="do:")
    assert form.fields["reading"] == ["do:"]
    form.send(text="[action]attack Bo[/action]")
    assert fight.bo.character in action_of(fight).move.arguments.values()


def test_an_action_is_never_replaced_unawares(fight):
    stale = previewed(fight.ash, SWING)
    first = fight.ash.act("whistle")
    refused = stale.send(expect=409)
    assert "action stays" in refused.text
    again = form_on(fight.ash, refused, "Post")
    assert (again.fields["text"], "reading" in again.fields) == ([SWING], False)
    again.send()
    assert action_of(fight).post == first["id"]
    previewed(fight.ash, SWING).send(reading="do:attack Rat")
    assert action_of(fight).move.name == "attack"


def test_a_gm_chooses_for_the_npc_that_was_read_and_for_no_other(fight):
    other = fight.gm.add_npc("Bat")
    form = previewed(fight.gm, "attack Ash", speaker=fight.rat)
    assert "not made for Bat" in form.send(expect=409, speaker=other, reading="do:attack Ash").text
    form.send()
    assert (action_of(fight, fight.rat).move.name, action_of(fight, other)) == ("attack", None)
    assert "post-action" not in fight.ash.open().text


def test_the_author_alone_has_the_choices_under_a_post_until_the_turn_closes(fight):
    post = fight.ash.post(SWING)
    offered = under_posts(fight.ash.open())
    assert ("Rat" in offered[0], offered[-2:]) == (True, ["Something else, for the GM", "Just talk"])
    assert under_posts(fight.bo.open()) == under_posts(fight.gm.open()) == []
    assert under_posts(press(fight.ash, fight.ash.open(), 0)) == []
    assert action_of(fight).post == post["id"]
    press(fight.ash, fight.ash.open(f"posts/{post['id']}/action/"), -1)
    assert action_of(fight) is None
    fight.ash.post(SWING)
    fight.gm.resolve()
    assert "post-action" not in fight.ash.open().text


def test_a_post_is_read_again_only_once_its_text_or_the_game_has_changed(fight, monkeypatch):
    post, texts, read = fight.ash.post(SWING), [], readings.read_prose
    first = under_posts(fight.ash.open())
    monkeypatch.setattr(readings, "read_prose", lambda *given: texts.append(given[-1]) or read(*given))
    assert (under_posts(fight.ash.open()), texts) == (first, [])
    fight.ash.edit(post, "Ash attacks the bat.")
    assert not any("Bat" in each for each in under_posts(fight.ash.open()))
    fight.gm.add_npc("Bat")
    assert "Bat" in under_posts(fight.ash.open())[0]


def test_a_button_under_a_post_does_not_replace_an_action_taken_since(fight):
    fight.ash.post(SWING)
    stale = fight.ash.open()
    since = fight.ash.act("whistle")
    assert "another action since" in press(fight.ash, stale, 0).text
    assert action_of(fight).post == since["id"]


def test_a_page_reads_prose_only_for_a_writer_who_has_something_to_choose(fight, monkeypatch):
    texts, read_prose = [], readings.read_prose
    monkeypatch.setattr(readings, "read_prose", lambda *given: texts.append(given[-1]) or read_prose(*given))

    def reads(person):
        texts.clear()
        person.open()
        return list(texts)

    form_on(fight.ash, "", "Post").send(text=TALK, reading="talk")
    assert reads(fight.ash) == []
    for text in "abcde":
        fight.ash.post(text)
    assert (reads(fight.ash), reads(fight.bo), reads(fight.gm)) == (["c", "d", "e"], [], [])
    fight.ash.act("whistle")
    assert reads(fight.ash) == []


def test_any_prose_can_take_a_stages_choice_in_the_solo_adventure(table):
    player = table.stranger
    page = player.submit("/play/", adventure="icrpg/grey-hill")
    table.id = int(page.request["PATH_INFO"].split("/")[2])

    def play(text, label):
        page = form_on(player, "", "Preview").send(text=text)
        offered = {words(each.html): each for each in LexborHTMLParser(page.text).css("label.reading-choice")}
        assert "Something else, for the GM" not in offered
        choice = next(each for name, each in offered.items() if name.startswith(label))
        form_on(player, page, "Post").send(reading=choice.css_first("input").attrs["value"])
        tasks.meet_deadline(table.id)
        table.work()
        return table.row.turn

    assert play("I remember only the needles.", "It made me quick") == 2
    assert play("I back up and hurl myself at the door.", "Throw yourself at the door") == 3
