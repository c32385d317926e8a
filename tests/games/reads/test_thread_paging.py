"""A whole thread is paged in SQL of its own, which must agree with the general way."""

from django.contrib.auth.models import AnonymousUser

from games.limits import POSTS_PER_PAGE
from games.reads import posts
from games.reads.reader import reader_of
from games.writes.new_post import NewPost
from games.writes.posts import write_post


def shown(page):
    return [(each.id, each.html, each.row.at) for each in page.posts], page.has_earlier, page.has_later


def test_each_viewer_gets_the_same_pages_either_way(make_table):
    table = make_table(players=("Ash", "Bo", "Cy"))
    whisper, aside = NewPost("Psst.", "game", "own", ["Bo"]), NewPost("Hm. [private=Bo]Psst.[/private]")
    written = [whisper, *[aside] * (POSTS_PER_PAGE + 1), whisper]
    ids = [write_post(table.ash.user, table.id, each).post for each in written]
    for user in table.gm.user, table.bo.user, table.cy.user, AnonymousUser():
        reader = reader_of(user, table.id)
        for thread in "game", "ooc":
            rows = posts.visible_posts(reader, thread=thread)
            for cursor in None, 0, ids[0], ids[1], ids[2], ids[-1], ids[-1] + 1:
                quick = posts.page_of_thread(reader, thread, None, cursor)
                assert shown(quick) == shown(posts.page_before(reader, rows, cursor))
                if cursor is not None:
                    quick = posts.page_of_thread(reader, thread, cursor, None)
                    assert shown(quick) == shown(posts.page_from(reader, rows, cursor))
