"""Reads the log back, unfiltered. What leaves the server goes through `games.reads` instead."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from django.db.models import QuerySet

from engine import events
from engine.log import Body, read_body, read_state
from engine.state import State
from engine.timeline import advance
from games.models import Event, Snapshot


class Entry(NamedTuple):
    seq: int
    body: Body[events.Event]


def entries(rows: QuerySet[Event], most: int | None = None) -> list[Entry]:
    stored = rows.order_by("seq").values_list("seq", "body")[:most]
    return [Entry(seq, read_body(body)) for seq, body in stored]


def entries_of_post(campaign_id: int, post: int) -> list[Entry]:
    return entries(Event.objects.filter(campaign_id=campaign_id, post=post))


def in_batches(campaign_id: int, after: int, through: int, size: int = 2000) -> Iterator[list[Entry]]:
    for start in range(after, through, size):
        span = (start + 1, min(start + size, through))
        yield entries(Event.objects.filter(campaign_id=campaign_id, seq__range=span))


def state_at(campaign_id: int, seq: int) -> State:
    """Folds the log onto the last snapshot, through the event `seq`."""
    snapshot = Snapshot.objects.filter(campaign_id=campaign_id, seq__lte=seq).order_by("-seq").first()
    state = read_state(snapshot.whole_state) if snapshot else State()
    earlier = partial(state_at, campaign_id)
    for batch in in_batches(campaign_id, snapshot.seq if snapshot else 0, seq):
        for entry in batch:
            state = advance(state, entry.body.event, earlier)
    return state
