"""Reads the log back, unfiltered. What leaves the server goes through `games.reads` instead."""

from collections.abc import Iterator
from functools import partial, reduce
from typing import NamedTuple

from django.contrib.postgres.aggregates import StringAgg
from django.db.models import QuerySet

from engine import events
from engine.events import skeleton
from engine.events.log import Body, inert_names, read_body
from engine.events.names import Renamed
from engine.history.renaming.erasing import may_hold
from engine.history.timeline import advance
from engine.world.state import State
from games.models import Campaign, Event, Snapshot

BATCH = 2000
_INERT = inert_names()


class LoggedEvent(NamedTuple):
    seq: int
    body: Body[events.Event]


def read_events(rows: QuerySet[Event], most: int | None = None) -> list[LoggedEvent]:
    stored = rows.order_by("seq").values_list("seq", "body")[:most]
    return [LoggedEvent(seq, read_body(body)) for seq, body in stored]


def events_of_post(campaign_id: int, post: int) -> list[LoggedEvent]:
    return read_events(Event.objects.filter(campaign_id=campaign_id, post=post))


def closing_seq(campaign: Campaign, state: State) -> int | None:
    """The seq at which the turn in play closed, or None while it is open."""
    if state.turn.phase == "open":
        return None
    closings = Event.objects.filter(campaign=campaign, seq__gt=campaign.turn_seq, type="turn_closed")
    return closings.order_by("-seq").values_list("seq", flat=True).first()


def renames_since(campaign_id: int, after: int) -> list[Renamed]:
    rows = Event.objects.filter(campaign_id=campaign_id, seq__gt=after, type="renamed")
    return [body.event for _, body in read_events(rows) if isinstance(body.event, Renamed)]


def in_batches(campaign_id: int, after: int, through: int) -> Iterator[list[LoggedEvent]]:
    for start in range(after, through, BATCH):
        yield read_events(_between(campaign_id, start, min(start + BATCH, through)))


def _between(campaign_id: int, after: int, through: int) -> QuerySet[Event]:
    return Event.objects.filter(campaign_id=campaign_id, seq__gt=after, seq__lte=through)


def stored_rows(campaign: Campaign) -> Iterator[Event]:
    for start in range(0, campaign.seq, BATCH):
        yield from _between(campaign.pk, start, start + BATCH).order_by("seq")


def skeleton_hash_of(campaign: Campaign) -> bytes:
    digests = (row.skeleton_digest for row in stored_rows(campaign))
    return reduce(skeleton.next_skeleton_hash, digests, skeleton.FIRST_SKELETON_HASH)


def state_at(campaign_id: int, seq: int) -> State:
    """Folds the log onto the last snapshot, through the event `seq`."""
    if snapshot := Snapshot.objects.filter(campaign_id=campaign_id, seq__lte=seq).order_by("seq").last():
        return fold_log(campaign_id, snapshot.state, snapshot.seq, seq)
    return fold_log(campaign_id, State(), 0, seq)


def fold_log(campaign_id: int, state: State, after: int, through: int) -> State:
    """Folds the events after `after` onto `state`. It fetches only those that can change a state."""
    earlier = partial(state_at, campaign_id)
    for start in range(after, through, BATCH):
        rows = _between(campaign_id, start, min(start + BATCH, through)).exclude(type__in=_INERT)
        bodies = rows.aggregate(lines=StringAgg("body", "\n", order_by="seq"))["lines"]
        for event in read_body.events_in(bodies or ""):
            state = advance(state, event, earlier)
    return state


def rows_that_may_hold(campaign: Campaign, *names: str) -> Iterator[Event]:
    return (row for row in stored_rows(campaign) if any(may_hold(row.body, each) for each in names))
