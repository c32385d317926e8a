"""Unsent text: it keeps its audience and its version, and reaches nobody but its writer."""

import json

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from selectolax.lexbor import LexborHTMLParser

from games.models import UnsentPost
from tests.games.browser_form import form_on
from tests.games.table import words

PASSWORD = "a long enough phrase"


def composer(person, page=""):
    """What pressing Post would send."""
    fields = form_on(person, page, "Post").fields
    return fields["text"][0].replace("\r\n", "\n"), fields["speaker"][0], fields["to"][0]


def typed(person, path, text, label="Save", place=0, **others):
    """As the page's script saves it."""
    page = person.open(path)
    box, form = LexborHTMLParser(page.text).css("[data-unsent]")[place], form_on(person, page, label)
    names = json.loads(box.attrs["data-state"])["names"]
    fields = {name: form.fields[name] for name in names.values()} | {names["text"]: text, **others}
    person.submit(box.attrs["data-unsent"], expect=204, **fields)


def sign_in(browser, person):
    person.user.set_password(PASSWORD)
    person.user.save()
    browser.post("/accounts/login/", {"login": person.name, "password": PASSWORD})
    person.browser = browser


@pytest.mark.parametrize("next_user", ["ash", "cy"])
def test_a_whisper_sent_after_the_session_ended_waits_for_its_writer_alone(table, next_user):
    table.set(access="private")
    form, person = form_on(table.ash, "", "Post"), getattr(table, next_user)
    Session.objects.all().delete()
    page = form.send(403, text="An hour's work.", to="Bo", speaker="ooc")
    assert "[private=Bo]An hour's work.[/private]" in words(page.text)
    sign_in(table.ash.browser, person)
    own = ("An hour's work.", "ooc", "Bo")
    assert composer(person) == (own if person is table.ash else ("", str(table.cy.character), ""))
    assert not any("hour" in str(each.get_decoded()) for each in Session.objects.all())


def test_text_from_a_signed_out_page_leaves_that_of_another_device_beside_it(table):
    form = form_on(table.ash, "", "Post")
    table.ash.submit("game/unsent/", expect=204, text="From the phone.", to="Cy")
    table.ash.browser = Client()
    form.send(403, text="From the laptop.")
    sign_in(table.ash.browser, table.ash)
    state = json.loads(LexborHTMLParser(table.ash.open().text).css_first(".box").attrs["data-state"])
    assert [(state[each]["text"], state[each]["to"]) for each in ("kept", "displaced")] == [
        ("From the laptop.", ""),
        ("From the phone.", "Cy"),
    ]


def test_a_box_is_kept_for_its_own_user_only(table):
    post = table.ash.post("Fine.")
    path = f"posts/{post['id']}/edit/"
    typed(table.ash, path, "Finer.")
    url = LexborHTMLParser(table.ash.open(path).text).css_first("[data-unsent]").attrs["data-unsent"]
    statuses = [each.browser.get(url).status_code for each in (table.ash, table.gm, table.passer_by)]
    assert (statuses, table.ash.browser.get(f"{url}x").status_code) == ([200, 403, 202], 400)


@pytest.mark.parametrize("to", ["Nobody Here", "Bo, " * 600])
def test_a_whisper_keeps_a_recipient_that_is_refused(table, to):
    form_on(table.ash, "", "Post").send(400, text="Hush.", to=to)
    assert composer(table.ash)[2] == to.strip()


def test_a_speaker_who_is_no_longer_offered_is_not_replaced_by_another(table):
    spy = table.gm.add_npc("Spy")
    table.gm.submit("game/unsent/", expect=204, text="I was never here.", speaker=spy)
    table.gm.call("delete", f"characters/{spy}/")
    assert "Spy has retired" in form_on(table.gm, "", "Post").send(400).text
    assert (composer(table.gm)[1], table.bo.posts()) == (str(spy), [])


def test_a_page_that_never_showed_the_recipient_does_not_post_the_whisper_in_public(table):
    table.ash.submit("game/unsent/", expect=204, text="The key is here.")
    older_tab = form_on(table.ash, "", "Post")
    table.ash.submit("game/unsent/", expect=204, text="The key is here.", to="Bo")
    asked = older_tab.send(409)
    assert (composer(table.ash, asked)[2], composer(table.ash)[2], table.cy.posts()) == ("Bo", "Bo", [])
    form_on(table.ash, asked, "Post").send(to="")
    assert len(table.cy.posts()) == 1


@pytest.mark.parametrize("before", ["", "Good evening."])
def test_narration_that_is_handed_back_is_not_posted_to_all(karma_table, before):
    table = karma_table
    table.ash.submit("game/unsent/", expect=204, text=before)
    table.ash.resolve(narration="The vizier did it.")
    table.gm.publish("Another tale.", take_over=True)
    form_on(table.ash, "", "Post").send()
    read = [" ".join(words(post["html"]) for post in each.posts()) for each in (table.gm, table.bo)]
    assert [("vizier" in each, before in each) for each in read] == [(True, True), (False, True)]


def test_a_quote_that_the_text_has_is_not_added_again(table):
    page = f"game/write/?quote={table.bo.post('Wait!')['id']}"
    form_on(table.ash, page, "Preview").send()
    assert composer(table.ash, page)[0].count("Wait!") == 1


def test_an_edit_is_kept_until_it_is_saved_and_can_be_previewed(table):
    post = table.ash.post("Fine.")
    path = f"posts/{post['id']}/edit/"
    typed(table.ash, path, "[b]Finer[/b] [[1d6]]")
    previewed = form_on(table.ash, path, "Preview in a new tab").send()
    assert ("Finer</" in previewed.text, table.bo.reads(post)) == (True, "Fine.")
    form_on(table.ash, path, "Save").send()
    assert (table.bo.reads(post)[:5], UnsentPost.objects.count()) == ("Finer", 0)


def test_an_edit_that_was_begun_on_an_older_version_shows_both_texts(table):
    post = table.ash.post("First.")
    path = f"posts/{post['id']}/edit/"
    typed(table.ash, path, "Mine.")
    table.ash.edit(post, "Theirs.")
    clash = form_on(table.ash, path, "Save").send(409)
    assert [each.text() for each in LexborHTMLParser(clash.text).css("textarea") if each.text()] == [
        "Mine.",
        "Theirs.",
    ]
    form_on(table.ash, clash, "Save").send()
    assert table.bo.reads(post) == "Mine."


def test_edits_of_different_sections_of_a_turn_are_both_kept(table):
    table.ash.act("dig")
    post = table.gm.publish("Dawn.")
    one, other = (form_on(table.gm, f"posts/{post['id']}/edit/", "Save") for _ in range(2))
    one.send(text="Dusk.")
    other.send(**{f"text-{table.ash.character}": "A hole."})
    assert [each in table.bo.reads(post) for each in ("Dusk.", "A hole.", "Dawn.")] == [True, True, False]


def test_two_first_versions_of_the_premise_are_a_clash(table):
    one, other = (form_on(table.gm, "premise/write/", "Save") for _ in range(2))
    one.send(text="Salt.")
    clash = other.send(409, text="Pepper.")
    assert "Salt.</textarea>" in clash.text
    assert "Pepper." in form_on(table.gm, clash, "Save").send().text


def test_a_premise_that_does_not_know_its_version_replaces_none_unasked(table):
    table.gm.submit("premise/unsent/", expect=204, text="Pepper.")
    post = table.gm.post("Salt.", thread="premise")
    assert "Pepper.</textarea>" in form_on(table.gm, f"posts/{post['id']}/edit/", "Save").send(409).text


def test_a_report_is_kept_as_it_is_typed(table):
    path = f"posts/{table.ash.post('Rude.')['id']}/report/"
    typed(table.bo, path, "It is rude.", "Send the report")
    assert form_on(table.bo, path, "Send the report").fields["text"] == ["It is rude."]


def test_a_recap_comes_back_with_who_may_read_it(table):
    typed(table.gm, "/campaigns/move-in/", "So far.", "Continue", place=1, access="private")
    form = form_on(table.gm, "/campaigns/move-in/", "Continue")
    assert (form.fields["recap"], form.fields["access"]) == (["So far."], ["private"])
    form.send(title="Moved")
    assert not UnsentPost.objects.exists()


def test_the_reason_for_a_retcon_is_kept_until_the_retcon_is_agreed_to(table):
    table.gm.publish()
    typed(table.gm, "retcons/", "A wrong ruling.", "See what would change")
    asked = form_on(table.gm, "retcons/", "See what would change").send()
    assert UnsentPost.objects.get().text == "A wrong ruling."
    assert "A wrong ruling." in table.gm.agree(asked).text
    assert not UnsentPost.objects.exists()
