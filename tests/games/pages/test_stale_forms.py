"""A form that was loaded before someone else's save, and one that is sent twice."""

from datetime import timedelta

import time_machine
from django.utils import timezone

from games.models import Invitation
from tests.games.browser_form import form_on
from tests.games.table import words

SAVE = "Save the settings"


def settings_of(table):
    campaign = table.gm.get("")
    return campaign["title"], campaign["options"]["access"], campaign["options"]["karma"]


def test_an_older_tab_saves_only_what_was_changed_in_it(table):
    older, newer = (form_on(table.gm, "settings/", SAVE) for _ in range(2))
    newer.send(access="private", karma="on")
    older.send(title="The Ash Road")
    assert settings_of(table) == ("The Ash Road", "private", True)


def test_a_box_unticked_elsewhere_stays_unticked(karma_table):
    older, newer = (form_on(karma_table.gm, "settings/", SAVE) for _ in range(2))
    newer.send(karma=None)
    older.send(access="public")
    assert settings_of(karma_table) == ("The Salt Road", "public", False)


def test_a_clash_is_shown_and_saves_nothing_until_it_is_sent_again(table):
    older, newer = (form_on(table.gm, "settings/", SAVE) for _ in range(2))
    newer.send(title="Theirs", access="private")
    clash = older.send(409, title="Mine", karma="on")
    assert "in another tab or by someone else after you began. It is now “Theirs”" in words(clash.text)
    assert settings_of(table) == ("Theirs", "private", False)
    form_on(table.gm, clash, SAVE).send()
    assert settings_of(table) == ("Mine", "private", True)


def test_the_same_change_on_both_sides_is_no_clash(table):
    for form in [form_on(table.gm, "settings/", SAVE) for _ in range(2)]:
        form.send(title="Agreed")
    assert settings_of(table)[0] == "Agreed"


def test_a_clash_in_a_text_box_shows_both_texts(table):
    table.gm.call("patch", "scenes/0/", {"values": {"wind": 1, "tide": 2}})
    older, newer = (form_on(table.gm, "world/scenes/", "Save") for _ in range(2))
    newer.send(**{"scene0-values": "wind = 7"})
    clash = older.send(409, **{"scene0-values": "wind = 9"}).text
    assert "wind = 7</textarea>" in clash
    assert "wind = 9</textarea>" in clash


def test_what_a_form_only_suggested_is_saved_as_it_was_shown(table):
    gate = table.gm.call("post", "rooms/", {"name": "Gate"})["id"]
    form = form_on(table.gm, "world/rooms/", "Add the room")
    table.gm.call("post", "rooms/", {"name": "Tower"})
    form.send(**{"room-name": "Yard"})
    [door] = table.gm.get("doors/")["results"]
    assert gate in door["rooms"]


def test_making_and_revoking_a_link_saves_no_setting(table):
    before = settings_of(table)
    page = form_on(table.gm, "settings/", "Make an invitation link").send(access="private")
    assert f"players: http://testserver{Invitation.objects.get().get_absolute_url()}" in page.text
    form_on(table.gm, "settings/", "Revoke").send(title="Shut")
    assert (settings_of(table), Invitation.objects.count()) == (before, 0)


def cast_of(table):
    return [each["name"] for each in table.gm.get("npcs/")["results"]]


def test_a_double_click_acts_once_and_a_new_page_acts_again(table):
    table.gm.add_npc("Rat")
    clone = form_on(table.gm, "world/npcs/", "Clone")
    assert all("Added 1 more like Rat" in clone.send().text for _ in range(2))
    assert len(cast_of(table)) == 2
    with time_machine.travel(timezone.now() + timedelta(minutes=1)):
        assert "sent already, so it was not done again" in clone.send().text
    assert len(cast_of(table)) == 2
    form_on(table.gm, "world/npcs/", "Clone").send()
    assert len(cast_of(table)) == 3


def test_a_press_that_was_refused_can_be_sent_again(table):
    table.gm.add_npc("Rat")
    clone = form_on(table.gm, "world/npcs/", "Clone")
    table.set(status="finished")
    assert "has finished" in clone.send().text
    table.set(status="active")
    clone.send()
    assert len(cast_of(table)) == 2
