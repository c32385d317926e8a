"""One moment of the replay: the end of a turn, as one viewer saw it."""

from dataclasses import dataclass, replace
from functools import cached_property

from django.http import Http404
from msgspec import structs

from engine.events.world import Moved
from engine.names import name_key
from engine.play.wording import derived_of
from engine.refusal import Forbidden
from engine.world.audience import STRANGER, Viewer
from engine.world.state import State
from engine.world.viewer_filter import seen_by
from games.models import Event, Snapshot
from games.models.snapshots import snapshot_of_post, state_at
from games.reads.history import standing_turns
from games.reads.past.changes import Changes, changes_between
from games.reads.posts import SeenPost, one_post
from games.reads.reader import Reader, whole_state_of
from games.store.logged_events import read_events

# No username has a space in it.
PASSER_BY = "a passer-by"


@dataclass
class Moment:
    """The end of one turn. `seen_as` is the reader, or the member whom they are viewing it as."""

    seen_as: Reader
    snapshot: Snapshot
    state: State

    @property
    def number(self) -> int:
        return self.snapshot.turn

    @property
    def undone_by(self) -> int | None:
        return self.snapshot.undone_by

    @cached_property
    def post(self) -> SeenPost:
        return one_post(self.seen_as, self.snapshot.post)

    @cached_property
    def changes(self) -> Changes:
        """What changed since the turn opened. Setting up the first turn does not count."""
        campaign, start = self.seen_as.campaign.pk, self.snapshot.turn_seq
        before = state_at(campaign, start)
        if not before.characters:
            start = self.snapshot.post - 1
            before = state_at(campaign, start)
        rows = Event.objects.seen_by(self.seen_as.viewer).filter(
            campaign=campaign, seq__range=(start, self.snapshot.seq), type="moved"
        )
        moves = [body.event for _, body in read_events(rows) if isinstance(body.event, Moved)]
        return changes_between(_as_published(seen_by(self.seen_as.viewer, before)), self.state, moves)


def moment_at(reader: Reader, turn: int, seen_as: str = "") -> Moment:
    if snapshot := standing_turns(reader).filter(turn=turn).first():
        return moment_of(reader, snapshot, seen_as)
    raise Http404(f"Turn {turn} has not been published. Turn {reader.state.turn.number} is in play.")


def undone_moment(reader: Reader, post: int, seen_as: str = "") -> Moment:
    """Returns an undone turn by its post, since its number has been used again."""
    snapshot = snapshot_of_post(reader.campaign.pk, post)
    if snapshot is None or snapshot.undone_by is None:
        raise Http404("That is not the post of an undone turn.")
    return moment_of(reader, snapshot, seen_as)


def viewers_on_offer(reader: Reader) -> list[str]:
    """Lists whom the reader may view the replay as. After the veil, a player may see their old view."""
    if reader.viewer.is_gm:
        members = (each for each in reader.state.members if each != reader.member)
        return [*sorted(map(reader.roster.name_of, members), key=name_key), PASSER_BY]
    if reader.viewer.unveiled is None:
        return []
    return [reader.roster.name_of(reader.member) or PASSER_BY]


def moment_of(reader: Reader, snapshot: Snapshot, seen_as: str) -> Moment:
    then = snapshot.state
    if seen_as.strip():
        viewer = _viewer_named(reader, then, seen_as)
        reader = replace(reader, viewer=viewer, state=seen_by(viewer, whole_state_of(reader.campaign)))
    return Moment(reader, snapshot, _as_published(seen_by(reader.viewer, then)))


def _viewer_named(reader: Reader, then: State, name: str) -> Viewer:
    if name_key(name) == PASSER_BY:
        return STRANGER
    member = reader.roster.number_named(name)
    if reader.viewer.is_gm:
        return then.reader(member)
    if member != reader.member:
        raise Forbidden("Only the GM may look through another member's eyes.")
    return structs.replace(reader.viewer, unveiled=None)


def _as_published(state: State) -> State:
    """Adds today's derived figures to a state from a log too old to have noted them."""
    if state.wording:
        return state
    sheets = {
        key: structs.replace(each, derived=derived_of(state, each, as_published=True))
        for key, each in state.characters.items()
    }
    return structs.replace(state, characters=sheets)
