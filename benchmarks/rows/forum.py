"""Reading and replying in a long thread, against django-machina."""

from collections.abc import Iterator

from benchmarks.browser import Browser, queries_of
from benchmarks.campaigns import played
from benchmarks.figures import Figure, interleaved, ms, times_as_fast
from benchmarks.rig import Rig
from benchmarks.scale import PEERS_POSTS
from games.models import Post

MOST_QUERIES = 12
ROUNDS = 40
# What the measured pages must show: the tab of threads, and a turn post's story and map.
ON_EVERY_PAGE = ("/threads/", 'class="told', 'class="boards')
ON_THE_LAST_PAGE = ('id="battle"', 'id="composer"', 'id="panel"')


def page(rig: Rig) -> Iterator[Figure]:
    table, posts = played("long"), rig.scale.long_posts
    assert Post.objects.filter(campaign_id=table.id, thread="game").count() >= posts
    browser = Browser(table, table.players[0])
    for query, marks in (("?from=0", ON_EVERY_PAGE), ("", ON_EVERY_PAGE + ON_THE_LAST_PAGE)):
        browser.read_thread(query)
        lacking = [each for each in marks if each not in browser.last_page]
        assert not lacking, f"The page lacks {lacking}."
    kilobytes = len(browser.last_page.encode()) / 1000
    with rig.peer("forum", PEERS_POSTS) as peer:
        cases = [
            lambda: browser.read_thread("?from=0"),
            peer("first_page"),
            browser.read_thread,
            peer("last_page"),
        ]
        first, their_first, last, their_last = interleaved(cases, rig.scale.rounds(ROUNDS))
    yield _against_machina(f"The first page of {posts:,} posts", first, their_first, 7)
    yield _against_machina(f"The last page, of {kilobytes:.0f} kB", last, their_last, 7)
    # New posts, so that the read mark has to move.
    table.play_turn()
    made = queries_of(browser.read_thread)
    yield Figure(
        "Its queries, with unread posts", str(made), "", f"at most {MOST_QUERIES}", made <= MOST_QUERIES
    )


def reply(rig: Rig) -> Iterator[Figure]:
    table = played("long")
    browsers = {user: Browser(table, user) for user in table.players}

    def replies() -> Iterator[float]:
        while True:
            yield from (browsers[user].post(text) for user, text in table.next_posts())
            table.publish()

    with rig.peer("forum", PEERS_POSTS) as peer:
        ours, theirs = interleaved([replies().__next__, peer("reply")], rig.scale.rounds(ROUNDS))
    yield _against_machina("A reply there, with a roll and an action", ours, theirs, 2.5)


def _against_machina(what: str, ours: float, theirs: float, least: float) -> Figure:
    return times_as_fast(what, f"{ms(ours)} against django-machina's {ms(theirs)}", theirs / ours, least)
