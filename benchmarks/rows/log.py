"""Folding a log, against the `eventsourcing` library."""

from collections.abc import Iterator
from unittest.mock import patch

from benchmarks.campaigns import played
from benchmarks.figures import Figure, interleaved, seconds_of, times_as_fast
from benchmarks.rig import Rig
from engine.world.state import State
from games.models import snapshots
from games.models.snapshots import fold_log, state_at


def fold(rig: Rig) -> Iterator[Figure]:
    campaign, events = played("long").row, rig.scale.folded_events
    assert campaign.seq >= events
    expected = state_at(campaign.pk, events)

    def from_the_start() -> None:
        assert fold_log(campaign.pk, State(), 0, events) == expected

    def reading_every_event() -> float:
        with patch.object(snapshots, "_INERT", []):
            return seconds_of(from_the_start)

    def rates(ours: float, theirs: float) -> str:
        return f"{events / ours:,.0f} a second against eventsourcing's {events / theirs:,.0f}"

    with rig.peer("event_store", events) as peer:
        cases = [reading_every_event, lambda: seconds_of(from_the_start), peer("fold")]
        every, usual, theirs = interleaved(cases, 3, warm_up=1)
    yield times_as_fast(
        f"Folding {events:,} events, reading every one", rates(every, theirs), theirs / every, 10
    )
    yield Figure(
        "The same, passing over those that change no state",
        rates(usual, theirs),
        f"{theirs / usual:.2f}× as fast",
    )
