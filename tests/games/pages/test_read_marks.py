"""A read mark covers what was shown."""

import pytest

from games.composing.new_post import NewPost
from games.models import Campaign, Notice, ReadMark
from games.writes import posts, read_marks
from tests.games.browser_form import form_on, forms_on
from tests.games.table import words


def write(table, count, thread="game", **more):
    post = NewPost("On.", thread, **more)
    return [posts.write_post(table.ash.user, table.id, post).post for _ in range(count)]


def first_unread(person, thread="game"):
    """Where the link leads, without going there."""
    address = person.browser.get(person.table.url(f"{thread}/unread/"))["Location"]
    return int(address.rpartition("-")[2])


def flags(person):
    return [flag for flag in ("new posts<", "new posts in Chat") if flag in person.open("/").text]


@pytest.mark.parametrize(("thread", "path", "long_gap"), [("game", "", 10), ("ooc", "ooc/", 1000)])
def test_a_jump_into_a_thread_leaves_the_posts_before_it_unread(table, thread, path, long_gap, monkeypatch):
    monkeypatch.setattr("games.reads.unread.LONG_GAP", long_gap)
    ids, cy = write(table, 60, thread), table.cy
    cy.open(f"posts/{ids[44]}/")
    cy.open(path)
    assert first_unread(cy, thread) == ids[0]
    cy.open(f"{thread}/unread/")
    assert (first_unread(cy, thread), len(flags(cy))) == (ids[25], 1)
    cy.open(f"{thread}/unread/")
    assert (first_unread(cy, thread), flags(cy)) == (ids[-1], [])


def test_pages_join_up_across_whispers_and_a_mark_stays_small(table, monkeypatch):
    monkeypatch.setattr("games.limits.POSTS_PER_PAGE", 1)
    monkeypatch.setattr(read_marks, "MOST_STRETCHES", 2)
    ids = [write(table, 1, to=to)[0] for _ in range(7) for to in ([], ["Bo"])][::2]
    for place in (2, 1, 0):
        table.cy.open(**{"from": ids[place]})
    assert len(ReadMark.objects.get().shown) == 1
    for place in (4, 6):
        table.cy.open(**{"from": ids[place]})
    assert (len(ReadMark.objects.get().shown), first_unread(table.cy)) == (2, ids[3])


def test_live_updates_mark_only_the_posts_that_they_bring(table):
    unseen = write(table, 3)
    cursor = table.row.seq
    table.ash.edit({"id": unseen[2]}, "Changed.")
    hidden, shown = write(table, 2)
    table.cy.open("game/updates/", after=cursor)
    assert not ReadMark.objects.exists()
    table.cy.open("game/updates/", after=shown - 1, reading=cursor)
    assert first_unread(table.cy) == unseen[0]
    [marked] = ReadMark.objects.get().shown
    assert [each in marked for each in (unseen[2], hidden, shown)] == [False, True, True]


def test_posts_can_be_marked_unread_from_one_on_and_all_as_read(table):
    ids, cy = write(table, 30), table.cy
    page = cy.open()
    [later] = write(table, 1)
    cy.browser.post(form_on(cy, page, "Mark all read").url)
    assert "Mark all read" not in cy.open(before=later).text
    assert first_unread(cy) == later
    buttons = [each for each in forms_on(cy, cy.open()) if each.label == "Mark unread from here"]
    assert flags(cy) == []
    assert "marked as unread" in words(buttons[4].send().text)
    assert (first_unread(cy), flags(cy)) == (ids[10], ["new posts<"])


def test_a_new_post_out_of_character_is_flagged_for_those_who_may_read_it(table):
    write(table, 1, "ooc", to=["Bo"])
    assert (flags(table.bo), flags(table.cy)) == (["new posts in Chat"], [])
    for path in ("", "cast/"):
        assert ["has-unread" in each.open(path).text for each in (table.bo, table.cy)] == [True, False]
    table.bo.open("ooc/")
    assert (flags(table.bo), "has-unread" in table.bo.open().text) == ([], False)


def test_unread_posts_are_found_while_an_upgraded_campaign_waits_for_its_rebuild(table):
    [post], last_posts = write(table, 1), table.row.last_posts
    Campaign.objects.update(last_posts={})
    assert (first_unread(table.cy), flags(table.cy)) == (post, ["new posts<"])
    Campaign.objects.update(last_posts=last_posts)


def test_the_notice_of_a_turn_that_was_not_shown_stays_unread(table):
    table.gm.publish()
    write(table, 25)
    table.cy.open()
    assert Notice.objects.filter(user=table.cy.user, kind="turn", is_read=False).count() == 1
