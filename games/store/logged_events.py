"""Reads the log back, unfiltered. What leaves the server goes through `games.reads` instead."""

from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple

from django.db.models import QuerySet

from engine import events
from engine.events import skeleton
from engine.events.log import Body, read_body
from engine.events.names import PreparedRenamed, Renamed
from engine.history.renaming.erasing import may_hold
from engine.world.state import State
from games.models import Campaign, Event
from games.models.snapshots import BATCH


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


def renames_since(campaign_id: int, after: int) -> list[Renamed | PreparedRenamed]:
    rows = Event.objects.filter(
        campaign_id=campaign_id, seq__gt=after, type__in=("renamed", "prepared_renamed")
    )
    return [body.event for _, body in read_events(rows) if isinstance(body.event, Renamed | PreparedRenamed)]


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


def rows_that_may_hold(campaign: Campaign, *names: str) -> Iterator[Event]:
    return (row for row in stored_rows(campaign) if any(may_hold(row.body, each) for each in names))
