"""Notices on the site and in the API."""

from games.appending.notices import notify
from games.appending.writer import appending
from games.rendering.plain_text import plain_text
from tests.games.table import words

NOTICES = "/api/v1/notices/"


def listed(person, **query):
    return [(each["text"], each["excerpt"]) for each in person.get(NOTICES, **query)["results"]]


def test_a_notice_is_counted_until_it_is_opened(table):
    post = table.ash.post("The <b>key</b> is here.", to=["Bo"])
    assert "Notices 1 unread" in words(table.bo.open().text)
    page = words(table.bo.open("/notices/").text)
    assert "Ash whispered to you. The Salt Road" in page
    assert "The <b>key</b> is here." in page

    (notice,) = table.bo.get(NOTICES)["results"]
    assert table.cy.browser.get(f"/notices/{notice['id']}/").url == "/notices/"
    table.cy.refused(404, "post", f"{NOTICES}{notice['id']}/read/")
    assert table.bo.get(f"{NOTICES}unread/") == {"unread": 1}
    assert table.bo.browser.get(f"/notices/{notice['id']}/").url == table.url(f"posts/{post['id']}/")
    assert table.bo.get(f"{NOTICES}unread/") == {"unread": 0}
    table.passer_by.refused(401, "get", NOTICES)


def test_marking_all_as_read_spares_one_that_came_meanwhile(table):
    for text in ("One, @Bo.", "Two, @Bo.", "Three, @Bo."):
        table.ash.post(text)
    second = table.bo.get(NOTICES)["results"][1]["id"]
    table.bo.submit(f"/notices/{second}/read-all/")
    assert listed(table.bo, unread=True) == [("Ash mentioned you.", "Three, @Bo.")]
    assert table.bo.call("post", f"{NOTICES}read/") == {"unread": 0}


def test_older_notices_are_on_the_next_page(table, monkeypatch):
    monkeypatch.setattr("games.pages.notices.PAGE_SIZE", 2)
    ids = [table.ash.post("@Bo")["id"] for _ in range(3)]
    first = table.bo.open("/notices/").context
    second = table.bo.open("/notices/", before=first["older"]).context
    assert [each.post.id for each in first["notices"] + second["notices"]] == ids[::-1]
    assert second["older"] is None


def test_a_notice_shows_only_what_can_still_be_read(make_table):
    table = make_table(access="public")
    table.stranger.post("Just passing.")
    post = table.ash.post("Something rude, @stranger.")
    table.gm.call("post", f"posts/{post['id']}/erase/")
    assert listed(table.stranger) == [("Ash mentioned you.", "A moderator erased this post's text.")]

    table.set(access="private")
    with appending(table.id) as writer:
        notify(writer, "seat", [writer.roster.number_of(table.stranger.user)], "The GM said no.")
    assert listed(table.stranger) == [
        ("This notice is about something that you can no longer read.", ""),
        ("The GM said no.", ""),
    ]
    assert "Salt Road" not in table.stranger.open("/notices/").text


def test_plain_text_keeps_paragraphs_and_totals_and_leaves_a_spoiler_shut(table):
    post = table.ash.post(
        "One\ntwo.\n\n[roll=Climb]2d1+3[/roll] [spoiler]He dies.[/spoiler][list][*]a[*]b[/list]"
    )
    assert plain_text(post["html"]) == "One\ntwo.\n\nClimb 2d1+3 = 5 [spoiler]\n\n• a\n• b"
