"""A new campaign leads its GM to the first turn, and a quest starts from one form."""

from selectolax.lexbor import LexborHTMLParser

from games.models import Campaign
from tests.games.browser_form import form_on
from tests.games.table import words


def steps_of(person):
    card = LexborHTMLParser(person.open().text).css_first(".first-steps")
    return card and words(card.html)


def test_the_gm_is_led_from_an_empty_thread_to_the_first_turn_and_then_left_alone(make_table):
    table = make_table(players=())
    gm = table.gm
    assert "Set the scene" in steps_of(gm)
    assert "Send this new link" in form_on(gm, "", "Make a link").send().text
    player = table.stranger.join("Ash")
    assert steps_of(player) is None
    assert "Make a link" not in steps_of(gm)
    gm.call("post", "pasted-sheets/", {"text": "Name: Pip\nHP: 4/6"})
    assert "Send each player a link" in steps_of(gm)
    gm.publish()
    assert steps_of(gm) is None
    assert "Enter the actions" in gm.open().text


def test_a_quest_starts_with_its_first_vote_open_to_a_stranger(make_table):
    table = make_table(players=())
    form = form_on(table.gm, "/campaigns/new/quest/", "Start the quest")
    form.send(
        title="Fox", hero="Vixen", opening="The road forks.", options="Take the ford\r\n\r\nClimb the hill"
    )
    table.id = Campaign.objects.get(title="Fox").pk
    assert "The winner is what Vixen does" in steps_of(table.gm)
    assert "What does Vixen do?" in table.passer_by.open().text
    table.stranger.post("[X] Climb the hill")
    assert "Close the turn and draft it" in table.gm.open().text
    assert "Missing" not in words(table.gm.open("desk/").text)
    assert "climb the hill" in words(table.gm.publish()["html"]).lower()
