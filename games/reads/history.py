"""The past: the state at the end of any turn, and the events themselves."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.http import Http404

from engine.refusal import Refusal
from engine.world.state import State
from engine.world.viewer_filter import seen_by
from games.models import Event, Snapshot
from games.reads.reader import Reader
from games.store.logged_events import LoggedEvent, read_events


@dataclass
class PastTurn:
    number: int
    state: State
    # None before the first turn is published.
    post: int | None


def standing_turns(reader: Reader) -> QuerySet[Snapshot]:
    """Returns the unfiltered snapshots of the turns that no retcon has undone."""
    return Snapshot.objects.filter(campaign=reader.campaign, undone_by=None)


def published_turns(reader: Reader) -> range:
    """Returns the numbers of the published turns, which need not start at 1."""
    first = standing_turns(reader).order_by("turn").values_list("turn").first()
    now = reader.state.turn.number
    return range(first[0] if first else now, now)


def require_in_order(first: int | None, last: int | None) -> None:
    if first is not None and last is not None and first > last:
        raise Refusal(f"Turn {first} comes after turn {last}. Give the earlier one first.")


def past_turn(reader: Reader, number: int | None = None) -> PastTurn:
    """Returns the end of a turn, by default the latest. If none is published, it returns the present."""
    before_now = reader.state.turn.number - 1
    number = before_now if number is None else number
    snapshot = standing_turns(reader).filter(turn=number).order_by("seq").first()
    if snapshot:
        return PastTurn(number, seen_by(reader.viewer, snapshot.state), snapshot.post)
    if number == before_now:
        return PastTurn(number, reader.state, None)
    raise Http404(f"Turn {number} has not been published. Turn {before_now + 1} is in play.")


def events_after(reader: Reader, after: int, most: int) -> list[LoggedEvent]:
    rows = Event.objects.seen_by(reader.viewer).filter(campaign=reader.campaign, seq__gt=after)
    return read_events(rows, most)
