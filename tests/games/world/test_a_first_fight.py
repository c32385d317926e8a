"""A GM alone, from making a party to a first round and a first map."""

import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.games.browser_form import form_on
from tests.games.desk_page import text_of
from tests.games.table import words

pytestmark = pytest.mark.django_db


@pytest.fixture
def gm(table):
    table.gm.call("post", "presets/", {"name": "Fifth Edition"})
    redrawn = form_on(table.gm, "join/?unclaimed", "Add").send(name="Pip", **{"sheet-class": "Rogue"})
    again = form_on(table.gm, redrawn, "Add and make another").send()
    assert "Pip has joined" in again.text
    assert form_on(table.gm, again, "Add").fields["unclaimed"] == ["on"]
    form_on(table.gm, table.gm.open("world/npcs/", q="2 wolves"), "Place").send()
    return table.gm


def named(table):
    return {each.name: each for each in table.row.state.cast()}


def test_closing_posts_what_the_party_does_and_publish_warns_of_an_unpicked_reading(gm, table):
    assert [name for name, each in named(table).items() if each.is_npc] == ["Wolf", "Wolf 2"]
    box, close = f"deed-{named(table)['Pip'].id}", form_on(gm, "desk/", "Close the turn and draft it")
    assert [name for name in close.fields if name.startswith("deed-")] == [box]
    assert (
        "so “I wait.” was not posted"
        in form_on(gm, "desk/", close.label).send(409, turn=7, **{box: "I wait."}).text
    )
    close.send(**{box: "I go for the nearest wolf."})
    gm.draft()

    def footer():
        return text_of(LexborHTMLParser(gm.open("desk/").text).css_first(".desk-foot"))

    assert "No move is made for Pip until you pick a reading" in footer()
    assert footer().endswith("Publish anyway")
    form_on(gm, "desk/", "Attack Wolf with the Rapier").send()
    gm.draft()
    assert "No move" not in footer()
    assert footer().endswith("Publish")


def test_a_first_map_needs_no_field_and_starts_the_sides_a_walk_apart(gm, table):
    assert "The battlefield" in words(form_on(gm, "world/maps/", "Save the map").send(walls="B4").text)
    squares = {name: each.at for name, each in named(table).items()}
    assert (squares["Wolf"], squares["Bo"]) == ("H4", "B3")
    assert squares["Ash"] not in ("", "B4")
