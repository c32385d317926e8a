"""Folding and appending, against the `eventsourcing` library."""

from collections.abc import Iterator
from unittest.mock import patch

from msgspec.structs import replace

from benchmarks.campaigns import LONG, SHORT, played
from benchmarks.figures import Figure, interleaved, seconds_of, times_as_fast
from benchmarks.rig import Rig
from engine.events import Cause, Fact
from engine.events.sheet import MeterChanged
from engine.world.audience import EVERYONE
from engine.world.state import State
from games.appending.writer import appending
from games.store import logged_events
from games.store.logged_events import fold_log, state_at

EVENTS = 100_000
APPENDS = 100


def fold(rig: Rig) -> Iterator[Figure]:
    campaign = played(LONG).row
    assert campaign.seq >= EVENTS
    expected = state_at(campaign.pk, EVENTS)

    def from_the_start() -> None:
        assert fold_log(campaign.pk, State(), 0, EVENTS) == expected

    def passing_over_none() -> float:
        with patch.object(logged_events, "_INERT", []):
            return seconds_of(from_the_start)

    with rig.peer("event_store", EVENTS, 0) as peer:
        cases = [lambda: seconds_of(from_the_start), passing_over_none, peer("fold")]
        ours, every, theirs = interleaved(cases, 5, warm_up=1)
    yield times_as_fast(f"Folding {EVENTS:,} events", _rates(EVENTS, ours, theirs), theirs / ours, 10)
    yield Figure(
        "The same, if none were passed over", _rates(EVENTS, every, theirs), f"{theirs / every:.2f}× as fast"
    )


def append(rig: Rig) -> Iterator[Figure]:
    table = played(SHORT)
    before, rounds = table.row.seq, 60
    with rig.peer("event_store", 0, APPENDS) as peer:
        cases = [lambda: sum(append_one(table.id) for _ in range(APPENDS)), peer("append")]
        ours, theirs = interleaved(cases, rounds, warm_up=1)
    assert table.row.seq == before + (rounds + 1) * APPENDS
    what = "A locked, chained, committed append"
    yield Figure(what, _rates(APPENDS, ours, theirs), f"{theirs / ours:.2f}× as fast")


def append_one(campaign_id: int) -> float:
    """An event that changes a sheet, so that the campaign's whole state is read and stored as well."""

    def wound_or_heal() -> None:
        with appending(campaign_id) as writer:
            character = writer.state.party()[0]
            health = character.meters["health"]
            amount = -1 if health.is_full else 1
            changed = MeterChanged(character.id, amount, replace(health, value=health.value + amount))
            writer.append([Fact(changed, EVERYONE, Cause("gm"))])

    return seconds_of(wound_or_heal)


def _rates(count: int, ours: float, theirs: float) -> str:
    return f"{count / ours:,.0f} a second against eventsourcing's {count / theirs:,.0f}"
