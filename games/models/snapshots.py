"""The state at any point of a log: stored after some turns, and folded from the last of those."""

from functools import cached_property, partial

from django.db import models

from engine.events.log import inert_names, read_body
from engine.history.timeline import advance
from engine.world.retired import Parted
from engine.world.state import State
from games.models.permanent import Campaign, Event
from games.models.shelves import HasState

# A turn stores its state once so many events have passed since the last that did.
EVENTS_BETWEEN_STATES = 500
BATCH = 2000
_INERT = inert_names()


class Snapshot(HasState):
    """The state just after a turn was published. Where `state_json` is empty, `state` is folded on demand."""

    pk = models.CompositePrimaryKey("campaign_id", "seq")
    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False)
    seq = models.IntegerField()
    turn_seq = models.IntegerField()
    turn = models.IntegerField()
    post = models.IntegerField()
    undone_by = models.IntegerField(null=True)

    class Meta:
        indexes = [models.Index(fields=["campaign", "turn"], name="snapshot_of_turn")]

    @cached_property
    def _parts(self) -> Parted:
        if self.state_json:
            return super()._parts
        state = state_at(self.campaign_id, self.seq)
        return Parted(state, state)


def snapshot_of_post(campaign_id: int, post: int) -> Snapshot | None:
    """Returns the snapshot of the turn that this post published, or None if it is no turn's post."""
    later = Snapshot.objects.filter(campaign_id=campaign_id, seq__gt=post).order_by("seq").first()
    return later if later and later.post == post else None


def state_at(campaign_id: int, seq: int) -> State:
    """Folds the log onto the last stored state, through the event `seq`."""
    stored = Snapshot.objects.filter(campaign_id=campaign_id, seq__lte=seq).exclude(state_json="")
    if snapshot := stored.order_by("seq").last():
        return fold_log(campaign_id, snapshot.state, snapshot.seq, seq)
    return fold_log(campaign_id, State(), 0, seq)


def fold_log(campaign_id: int, state: State, after: int, through: int) -> State:
    """Folds the events after `after` onto `state`. It fetches only those that can change a state."""
    earlier = partial(state_at, campaign_id)
    rows = Event.objects.filter(campaign_id=campaign_id).exclude(type__in=_INERT).order_by("seq")
    for start in range(after, through, BATCH):
        batch = rows.filter(seq__gt=start, seq__lte=min(start + BATCH, through))
        # Decoding a whole batch first takes over twice as long, as the garbage collector goes over it.
        for body in batch.values_list("body", flat=True):
            state = advance(state, read_body.event_in(body), earlier)
    return state
