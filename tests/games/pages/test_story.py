"""The story of a turn on the site: in its post, at the desk, and wherever the post is sent."""

from selectolax.lexbor import LexborHTMLParser

from games.rendering.plain_text import plain_text
from tests.games.desk_page import fields_on, press, text_of

LASH = {
    "name": "Lash",
    "aim": "foe",
    "roll": "1d20",
    "against": "1",
    "success": ["target hp -3"],
    "wording": ["{user}'s whip opens {target} for {amount}."],
}


def a_fight(table):
    """Ash lashes an orc in the open, and a hidden imp lashes Bo."""
    table.gm.call("post", "meters/", {"name": "hp", "maximum": 10})
    table.gm.call("post", "entries/", LASH)
    table.gm.add_npc("Orc")
    imp = table.gm.add_npc("Imp", hidden=True)
    table.ash.act("lash Orc")
    table.gm.act("lash Bo", character=imp)


def sentences(html):
    return [text_of(each) for each in LexborHTMLParser(html).css(".said")]


def test_the_post_the_mail_the_bbcode_and_the_book_tell_one_story(table):
    a_fight(table)
    post = table.gm.publish("Dust rises.")
    html = table.cy.see(post)["html"]
    whip, wound = sentences(html)
    assert whip == "Ash's whip opens Orc for 3."
    assert wound in ("Bo takes 3 damage.", "Bo suffers 3 damage.")
    assert "Imp" in sentences(post["html"])[1]
    assert "Imp" not in html
    assert plain_text(html) == (
        f"Dust rises.\n\n{whip}\n\n{wound}\n\n"
        "What changed\nBo hp 10 → 7/10\nOrc hp 10 → 7/10\nBo and Cy did not act."
    )
    assert LexborHTMLParser(html).css_first("details.dice [id^=roll-] .chip")
    assert table.gm.get(f"posts/{post['id']}/bbcode/")["text"].count(f"Dust rises.\n\n{whip}\n\n{wound}") == 1
    book = b"".join(table.cy.open("book/download/").streaming_content).decode()
    assert sentences(book) == [whip, wound]
    assert not LexborHTMLParser(book).css("body .dice, body .what-changed")


def test_the_narration_starts_from_the_public_sentences_and_they_are_then_told_once(table):
    a_fight(table)
    table.gm.draft()
    press(table.gm, "tell", text="Dust rises.")
    table.work()
    press(table.gm, "tell")
    table.work()
    opening, whip, wound = fields_on(table.gm)["text"].strip().replace("\r", "").split("\n\n")
    assert (opening, whip) == ("Dust rises.", "Ash's whip opens Orc for 3.")
    assert wound.startswith("Bo ")
    press(table.gm, "publish")
    table.work()
    html = table.cy.posts()[-1]["html"]
    assert plain_text(html, figures=False) == f"{opening}\n\n{whip}\n\n{wound}"
    assert "chip-total" in html


def test_a_run_of_bookkeeping_folds_into_one_line_that_counts_only_what_the_reader_sees(table):
    table.gm.call("post", "meters/", {"name": "hp", "maximum": 10})
    table.gm.add_npc("Imp", hidden=True)
    table.gm.call("post", "adjustments/", {"consequences": ["Imp hp -1", "Ash hp -1"], "reason": "Thorns"})
    table.gm.call("post", "adjustments/", {"consequences": ["Bo hp -1"], "reason": "Nettles"})
    table.ash.post("Ouch.")
    for person in table.gm, table.ash:
        page = LexborHTMLParser(person.open().text)
        [fold] = page.css("#posts > .fold")
        assert text_of(fold.css_first("summary b")) == f"{len(fold.css('.line'))} bookkeeping notes"
        assert ("Imp" in fold.html) == (person is table.gm)
        assert [text_of(each) for each in page.css("#posts > .post .prose")] == ["Ouch."]


def test_bookkeeping_that_arrives_live_brings_the_fold_that_a_reload_would_show(table):
    table.gm.call("post", "meters/", {"name": "hp", "maximum": 10})
    table.gm.add_npc("Imp", hidden=True)
    table.gm.call("post", "adjustments/", {"consequences": ["Imp hp -1", "Ash hp -1"], "reason": "Thorns"})
    cursor = table.row.seq
    table.gm.call("post", "adjustments/", {"consequences": ["Bo hp -1"], "reason": "Nettles"})
    for person in table.gm, table.ash:
        [live] = LexborHTMLParser(person.open("game/updates/", after=cursor).text).css("#updates > .fold")
        [fold] = LexborHTMLParser(person.open().text).css("#posts > .fold")
        assert live.css_first("summary").html == fold.css_first("summary").html
        assert live.attrs["data-posts"].split() == [each.attrs["data-post"] for each in fold.css(".post")]


def test_a_turn_in_which_nothing_happens_is_not_shown_as_private(make_table):
    table = make_table(players=())
    table.gm.publish()
    assert "Said in private" not in table.stranger.open().text
