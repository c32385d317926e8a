"""Reading and replying in a long thread, against django-machina."""

from collections.abc import Iterator
from itertools import count

from django.db import connection

from benchmarks.browser import Browser
from benchmarks.campaigns import LONG, played
from benchmarks.figures import Figure, interleaved, ms, times_as_fast
from benchmarks.rig import Rig
from games.models import Post

POSTS = 10_000
MOST_QUERIES = 12
ROUNDS = 60


def page(rig: Rig) -> Iterator[Figure]:
    table = played(LONG)
    assert Post.objects.filter(campaign_id=table.id, thread="game").count() >= POSTS
    browser = Browser(table, table.players[0])
    with rig.peer("forum", POSTS) as peer:
        cases = [
            lambda: browser.read_thread("?from=0"),
            peer("first_page"),
            browser.read_thread,
            peer("last_page"),
        ]
        first, their_first, last, their_last = interleaved(cases, ROUNDS)
    yield _against_machina(f"The first page of {POSTS:,} posts", first, their_first, 5)
    yield _against_machina("The last page", last, their_last, 5)
    # A new post, so that the read mark has to move.
    table.play_turn()
    queries = count()
    with connection.execute_wrapper(lambda execute, *query: (next(queries), execute(*query))[1]):
        browser.read_thread()
    made = next(queries)
    yield Figure(
        "Its queries, with unread posts", str(made), "", f"at most {MOST_QUERIES}", made <= MOST_QUERIES
    )


def reply(rig: Rig) -> Iterator[Figure]:
    table = played(LONG)
    browsers = {user: Browser(table, user) for user in table.players}

    def replies() -> Iterator[float]:
        while True:
            yield from (browsers[user].post(text) for user, text in table.next_posts())
            table.publish()

    with rig.peer("forum", POSTS) as peer:
        ours, theirs = interleaved([replies().__next__, peer("reply")], ROUNDS)
    yield _against_machina("A reply there, with a roll and an action", ours, theirs, 2)


def _against_machina(what: str, ours: float, theirs: float, least: float) -> Figure:
    return times_as_fast(what, f"{ms(ours)} against django-machina's {ms(theirs)}", theirs / ours, least)
