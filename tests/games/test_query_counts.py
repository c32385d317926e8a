"""What the busiest paths cost in queries. `make bench` has their times."""

import pytest

from games.composing.new_post import NewPost
from games.limits import POSTS_PER_PAGE
from games.writes import posts
from games.writes.schedule import Pace, set_pace

POSTING, PUBLISHING = 13, 24
REPLY = "She runs [[3d6]] [private=Bo]and winks[/private] [action]Jump the gap[/action]"


def test_a_page_of_posts_takes_at_most_twelve_queries(make_table, django_assert_num_queries):
    table = make_table(players=("Ash", "Bo"))
    set_pace(table.gm.user, table.id, Pace(turn_seconds=3600))
    table.gm.publish()
    ids = [posts.write_post(table.ash.user, table.id, NewPost(REPLY)).post for _ in range(POSTS_PER_PAGE + 1)]

    def read(queries, **place):
        with django_assert_num_queries(queries):
            assert table.bo.open(**place).text.count("<article") == POSTS_PER_PAGE

    # The first look makes the read mark, the second leaves it, and the third moves it.
    read(12)
    read(9)
    read(11, before=ids[-1])
    table.gm.resolve()
    read(10)
    read(10, **{"from": ids[1]})


def test_threads_and_likes_cost_a_page_no_query(table, django_assert_num_queries):
    for _ in range(3):
        thread = table.gm.call("post", "threads/", {"title": "Cellar", "audience": ["bo-player"]})["id"]
        for _ in range(2):
            table.bo.call("put", f"posts/{table.gm.post('Damp.', thread=thread)['id']}/like/")
    for queries in (12, 9):
        with django_assert_num_queries(queries):
            assert table.bo.open(f"threads/{thread}/").text.count("Liked by") == 2


@pytest.mark.parametrize("players", [("Ash", "Bo"), ("Ash", "Bo", "Cy", "Di", "Ed", "Flo")])
def test_posting_and_publishing_cost_the_same_for_any_number_of_players(
    make_table, django_assert_num_queries, players
):
    table = make_table(players=players)
    for player in table.players:
        with django_assert_num_queries(POSTING):
            posts.write_post(player.user, table.id, NewPost("She runs [[3d6]] [action]Jump[/action]"))
    table.gm.resolve(publish=True, narration="All land.")
    with django_assert_num_queries(PUBLISHING):
        table.work()
    assert table.row.turn == 2
