"""Reads the log back, unfiltered. What leaves the server goes through `games.reads` instead."""

from collections.abc import Iterator
from functools import partial, reduce
from typing import NamedTuple

from django.db import connection
from django.db.models import QuerySet

from engine import events, skeleton
from engine.events.names import Renamed
from engine.history.timeline import advance
from engine.log import Body, inert_names, read_body
from engine.state import State
from games.models import Campaign, Event, Snapshot
from games.models.shelves import as_stored, state_in
from games.store.rows import select

BATCH = 2000
_INERT = inert_names()
_BODIES = """
    SELECT string_agg(body, chr(10) ORDER BY seq) FROM games_event
    WHERE campaign_id = %s AND seq > %s AND seq <= %s AND type <> ALL(%s)
"""


class Entry(NamedTuple):
    seq: int
    body: Body[events.Event]


def entries(rows: QuerySet[Event], most: int | None = None) -> list[Entry]:
    stored = rows.order_by("seq").values_list("seq", "body")[:most]
    return [Entry(seq, read_body(body)) for seq, body in stored]


def entries_of_post(campaign_id: int, post: int) -> list[Entry]:
    return entries(Event.objects.filter(campaign_id=campaign_id, post=post))


def renames_since(campaign_id: int, after: int) -> list[Renamed]:
    rows = Event.objects.filter(campaign_id=campaign_id, seq__gt=after, type="renamed")
    return [body.event for _, body in entries(rows) if isinstance(body.event, Renamed)]


def in_batches(campaign_id: int, after: int, through: int, size: int = BATCH) -> Iterator[list[Entry]]:
    for start in range(after, through, size):
        span = (start + 1, min(start + size, through))
        yield entries(Event.objects.filter(campaign_id=campaign_id, seq__range=span))


def stored_rows(campaign: Campaign) -> Iterator[Event]:
    for start in range(0, campaign.seq, BATCH):
        span = "campaign_id = %s AND seq > %s AND seq <= %s ORDER BY seq"
        yield from select(Event, span, campaign.pk, start, start + BATCH)


def skeleton_hash_of(campaign: Campaign) -> bytes:
    digests = (row.skeleton_digest for row in stored_rows(campaign))
    return reduce(skeleton.next_skeleton_hash, digests, skeleton.FIRST_SKELETON_HASH)


def state_at(campaign_id: int, seq: int) -> State:
    """Folds the log onto the last snapshot, through the event `seq`."""
    last = "campaign_id = %s AND seq <= %s ORDER BY seq DESC LIMIT 1"
    for snapshot in select(Snapshot, last, campaign_id, seq):
        return fold_log(campaign_id, state_in(as_stored(snapshot)), snapshot.seq, seq)
    return fold_log(campaign_id, State(), 0, seq)


def fold_log(campaign_id: int, state: State, after: int, through: int) -> State:
    """Postgres passes over the events that cannot change a state, and sends the rest as one text."""
    earlier = partial(state_at, campaign_id)
    for start in range(after, through, BATCH):
        with connection.cursor() as cursor:
            cursor.execute(_BODIES, [campaign_id, start, min(start + BATCH, through), _INERT])
            [bodies] = cursor.fetchone()
        for event in read_body.events_in(bodies or ""):
            state = advance(state, event, earlier)
    return state
