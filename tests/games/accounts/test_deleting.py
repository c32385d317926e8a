"""What deleting an account says about its campaigns, and does to them."""

from accounts.models import User
from games.models import Notice
from tests.games.browser_form import form_on
from tests.games.table import words

PAGE, BUTTON = "/accounts/delete/", "Delete my account"


def delete(person):
    return words(form_on(person, PAGE, BUTTON).send(username=person.name).text)


def retired(person):
    return [each["name"] for each in person.get("characters/")["results"] if each["retired"]]


def test_the_page_names_each_campaign_and_character_and_then_does_as_it_said(table):
    table.bo.call("patch", f"characters/{table.bo.character}/absence/", {"lend_to": "ash-player"})
    said = "The Salt Road: you leave. Ash retires. Bo goes back to bo-player."
    assert said in words(table.ash.open(PAGE).text)
    assert "Your account is deleted" in delete(table.ash)
    assert retired(table.gm) == ["Ash"]
    assert table.gm.get(f"characters/{table.bo.character}/")["player"] == "bo-player"


def test_it_asks_again_if_the_effects_have_changed_since_the_page_was_opened(table):
    form = form_on(table.stranger, PAGE, BUTTON)
    table.stranger.join("Wren")
    again = form.send(username="stranger")
    assert "Nothing was deleted" in again.text
    assert "Wren retires" in again.text
    assert "Your account is deleted" in form_on(table.stranger, again, BUTTON).send().text


def test_the_only_gm_must_first_hand_over_and_a_gm_who_has_a_fellow_steps_down(table):
    table.gm.join("Sage")
    refused = words(table.gm.submit(PAGE, username="gm").text)
    assert "Nothing was deleted" in refused
    assert "The Salt Road : hand it over or" in refused
    table.gm.call("patch", "members/ash-player/", {"role": "gm"})
    assert "you step down as a GM and leave. Sage retires." in table.gm.open(PAGE).text
    delete(table.gm)
    assert retired(table.ash) == ["Sage"]
    # The GM who has gone does not count as a second one.
    assert "hand it over" in table.ash.open(PAGE).text


def test_the_only_gm_may_go_once_the_campaign_is_over(table):
    table.set(status="finished")
    assert "The Salt Road: it is over" in table.gm.open(PAGE).text
    delete(table.gm)
    assert not User.objects.filter(username="gm").exists()


def test_a_campaign_that_is_left_with_nobody_ends_and_its_applicants_are_told(make_table):
    table = make_table(players=(), approve_characters=True)
    table.stranger.call("post", "characters/", {"name": "Wren"}, expect=202)
    assert "The Salt Road: your request for a seat is withdrawn." in table.stranger.open(PAGE).text
    assert "The Salt Road: it ends, since nobody else is in it." in table.gm.open(PAGE).text
    delete(table.gm)
    assert table.row.status == "finished"
    assert Notice.objects.get(user=table.stranger.user).text.startswith("The campaign has ended")
    table.stranger.call("post", "characters/", {"name": "Wren"}, expect=409)
