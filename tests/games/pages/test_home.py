"""The front page, and the list of desks, for someone with many campaigns."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Ballot, Campaign, Desk, Follow, Fragment, Member, Post, ReadMark, Schedule
from games.writes.schedule import Pace, set_pace
from tests.games.table import Table

pytestmark = pytest.mark.django_db


def copy_rows(table, times):
    """Copies what the lists read of a campaign, since playing sixty would take long."""
    models = Member, Desk, Schedule, Follow, Post, Fragment, Ballot, ReadMark
    rows = {model: list(model.objects.values()) for model in models}
    assert all(rows.values())
    [row] = Campaign.objects.filter(pk=table.id).values()
    copies = Campaign.objects.bulk_create(Campaign(**row | {"id": None}) for _ in range(times))
    for model, originals in rows.items():
        for each in originals:
            each.pop("id", None)
        model.objects.bulk_create(
            model(**each | {"campaign_id": copy.pk}) for copy in copies for each in originals
        )


def test_sixty_busy_campaigns_take_as_many_queries_as_one():
    table = Table(players=["Ash", "Bo"])
    gm, ash, follower = table.gm, table.ash, table.stranger
    set_pace(gm.user, table.id, Pace(turn_seconds=3600))
    gm.call("put", "quest/", {"character": table.bo.character})
    follower.call("patch", "following/", {"campaign": "at_once"})
    cellar = gm.call("post", "threads/", {"title": "Cellar", "audience": ["ash-player"]})["id"]
    gm.post("Read.")
    ash.open()
    table.bo.post("Left, I say.\n[X] Go left")
    table.bo.post("Back soon.", thread="ooc")
    gm.post("Damp.", thread=cellar)
    Desk.objects.create(campaign_id=table.id, turn_seq=table.row.turn_seq)
    asked = [
        (ash, "/", ["waits for Ash", "new posts<", "new posts in Chat", "new posts in Cellar"]),
        (gm, "/", ["new posts<", "new posts in Chat"]),
        (follower, "/", ["new posts<"]),
        (gm, "/desks/", ["missing Ash"]),
    ]

    def queries(campaigns):
        for person, path, marks in asked:
            with CaptureQueriesContext(connection) as made:
                page = person.open(path).text
            assert [page.count(each) for each in marks] == [campaigns] * len(marks)
            yield len(made)

    at_one = list(queries(1))
    copy_rows(table, 59)
    assert list(queries(60)) == at_one
