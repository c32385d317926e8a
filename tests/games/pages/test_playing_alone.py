"""One player with a whole party: a character at a time, and one press for each."""

import pytest
from selectolax.lexbor import LexborHTMLParser

from games.models import Campaign
from games.writes import schedule
from tests.games.table import Table, words


@pytest.fixture
def party(db):
    table = Table(players=())
    table.stranger.submit("/play/", adventure="fifth-edition/the-ferry-bell")
    table.id = Campaign.objects.latest("pk").pk
    return table


def shown(response):
    return LexborHTMLParser(response.text)


def choices(page):
    return page.css(".own-character[open] [name=choice]")


def press(player, button):
    return shown(player.submit(button.attrs["formaction"], choice=button.attrs["value"]))


def who_is_next(page):
    return [page.css_first(each).text() for each in (".own-character[open] b", "[name=speaker] option")]


def test_each_character_comes_up_in_turn_and_a_choice_pressed_twice_is_posted_once(party):
    player = party.stranger
    page = shown(player.open())
    assert who_is_next(page) == ["Brannoch", "Brannoch"]
    tracks, ask = choices(page)
    for _ in range(2):
        page = press(player, tracks)
        assert (who_is_next(page), len(page.css(".post.own"))) == (["Isaude", "Isaude"], 1)
    page = press(player, ask)
    assert [each.attrs["value"] for each in page.css("[name=choice][disabled]")] == [ask.attrs["value"]]
    assert not {"Chat", "Going to be away?"} & {each.text() for each in page.css("a")}
    assert "Ferry Bell" not in player.open("/campaigns/").text

    for _ in range(3):
        page = press(player, choices(page)[0])
    schedule.meet_deadline(party.id)
    party.work()
    page = shown(player.open())
    javelin = choices(page)[0]
    assert words(javelin.html).endswith("first.")
    for _ in range(2):
        page = press(player, javelin)
        assert (len(page.css(".post.own")), page.css(".post-action .declared")) == (6, [])
    assert [each.move.name for each in party.row.state.actions.values()] == ["javelin"]
    assert words(page.css_first(".battle-plan").html).startswith("Isaude is at")
    assert [words(each.html).split(" on ")[0] for each in choices(page)] == [
        "Cast Guiding Bolt",
        "Cast Sacred Flame",
    ]


def test_a_visitor_who_wants_a_seat_signs_up_on_the_way_if_they_can(table, settings):
    def address():
        return shown(table.passer_by.open()).css_first(".to-seat").attrs["href"]

    assert address() == f"/accounts/signup/?next=%2Fcampaigns%2F{table.id}%2Fjoin%2F"
    settings.SIGN_UP = "invite"
    assert address() == f"/campaigns/{table.id}/join/"
    assert shown(table.ash.open()).css(".to-seat") == []
