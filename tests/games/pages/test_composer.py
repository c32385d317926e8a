from django.test import Client

from tests.games.table import picture_file, words

WRITE = "game/write/"


def in_composer(response):
    return response.context["form"]["text"].value()


def test_the_composer_shows_what_an_action_costs(karma_table):
    for player in karma_table.players:
        player.act("go on")
    karma_table.gm.publish()
    assert "An action costs 1/3 karma" in words(karma_table.ash.open().text)


def test_submitting_twice_makes_one_post_but_changed_text_makes_another(table):
    for text in ("Hello. [[1d20]]", "Hello. [[1d20]]", "Hello again."):
        table.ash.submit(WRITE, once="form-1", text=text, seen=table.row.seq)
    assert [words(post["html"])[:6] for post in table.gm.posts()] == ["Hello.", "Hello "]


def test_a_refused_post_stays_in_the_composer_and_on_the_server(table):
    text = "[private=Bo]the key is under the mat"
    response = table.ash.submit(WRITE, expect=400, text=text)
    assert (in_composer(response), "[/private]" in words(response.text)) == (text, True)
    assert in_composer(table.ash.open()) == text


def test_the_text_survives_its_character_being_retired(table):
    table.gm.call("delete", f"characters/{table.ash.character}/")
    response = table.ash.submit(WRITE, expect=400, text="Last words.", speaker=table.ash.character)
    assert (in_composer(response), "Ash has retired" in response.text) == ("Last words.", True)


def test_the_text_survives_a_stale_form(table):
    strict = Client(enforce_csrf_checks=True)
    strict.force_login(table.ash.user)
    response = strict.post(table.url(WRITE), {"text": "An hour's work."})
    assert (response.status_code, "An hour's work." in words(response.text)) == (403, True)


def test_unsent_text_follows_its_writer_alone_until_it_is_posted(table):
    table.ash.submit("game/unsent/", expect=204, text="Half a thought", to="Bo")
    other_device = Client()
    other_device.force_login(table.ash.user)
    assert in_composer(other_device.get(table.url(""))) == "Half a thought"
    assert not in_composer(table.ash.open("ooc/"))
    assert "Half a thought" not in table.gm.open().text
    table.ash.submit(WRITE, text="A whole thought")
    assert other_device.get(table.url("game/unsent/")).json()["text"] == ""


def test_posts_that_arrived_while_writing_are_shown_before_posting(table):
    seen = table.row.seq
    table.bo.post("I open the door first.")
    table.cy.post("Not for Ash.", to=["Bo"])
    warned = table.ash.submit(WRITE, expect=409, text="I open the door.", seen=seen)
    assert ("door first" in warned.text, "Not for Ash" in warned.text) == (True, False)
    table.ash.submit(WRITE, text=in_composer(warned), seen=warned.context["form"]["seen"].value())
    assert words(table.gm.posts()[-1]["html"]) == "I open the door."


def test_previewing_quoting_and_adding_a_picture_work_without_javascript(table):
    previewed = table.ash.submit(WRITE, text="Now. [action]leap[/action]", preview="")
    assert "understood as: leap" in words(previewed.text)
    assert "[img]/campaigns/" in in_composer(table.ash.submit(WRITE, text="See:", picture=picture_file()))
    assert table.gm.posts() == []
    quoted = table.bo.post("Wait!")
    assert in_composer(table.cy.open(WRITE, quote=quoted["id"])) == '[quote="Bo"]Wait![/quote]\n'


def test_a_whisper_field_with_no_name_in_it_does_not_make_a_public_post(table):
    table.ash.submit(WRITE, expect=400, text="Hush.", to=" , ")
    table.ash.submit(WRITE, text="Hush.", to=" @bo; “CY” ,")
    assert [len(each.posts()) for each in (table.bo, table.cy, table.stranger)] == [1, 1, 0]


def test_a_refused_edit_keeps_the_new_text(table):
    post = table.ash.post("Fine.")
    response = table.ash.submit(f"posts/{post['id']}/edit/", expect=400, text="Worse [[1d20+]]")
    assert in_composer(response) == "Worse [[1d20+]]"
