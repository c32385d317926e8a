"""Only some turns store their state. The others fold to it from the last that did."""

import pytest

from engine.world.state import State
from games.appending import projector
from games.models import Snapshot, snapshots

BETWEEN = 20


@pytest.fixture
def spaced(table, monkeypatch):
    monkeypatch.setattr(projector, "EVENTS_BETWEEN_STATES", BETWEEN)
    return table


def storing(table):
    rows = Snapshot.objects.filter(campaign=table.id).order_by("seq")
    return [bool(each.state_json) for each in rows]


def test_every_turn_has_the_state_that_a_fold_from_the_start_gives_and_folds_little(spaced, monkeypatch):
    for number in range(7):
        spaced.gm.add_npc(f"Orc {number}")
        spaced.gm.publish()
    assert 1 < sum(storing(spaced)) < 5
    fold, folded = snapshots.fold_log, []

    def counting(campaign, state, after, through):
        folded.append(through - after)
        return fold(campaign, state, after, through)

    monkeypatch.setattr(snapshots, "fold_log", counting)
    for each in Snapshot.objects.all():
        assert each.state == fold(spaced.id, State(), 0, each.seq)
        assert len(spaced.ash.get("state/", turn=each.turn)["characters"]) == 3 + each.turn
    assert 0 < max(folded) < BETWEEN


def test_a_retcon_goes_back_to_a_turn_with_no_stored_state_and_the_next_stores_one(table):
    for name in ("Orc", "Elf", "Imp"):
        table.gm.add_npc(name)
        table.gm.publish()
    table.gm.call("post", "retcons/", {"turn": 2, "reason": "No imp."})
    table.gm.publish()
    assert storing(table) == [True, False, False, True]
    assert Snapshot.objects.get(turn=3, undone_by=None).state.turn.number == 3
    assert "Imp" in Snapshot.objects.exclude(undone_by=None).get().whole_state


def test_a_map_that_was_pinned_as_any_turn_ended_stays_open_to_players(table):
    table.gm.publish()
    shown, unshown, last = (table.gm.upload()["key"] for _ in range(3))
    table.gm.call("put", "battle-map/", {"key": shown})
    table.gm.publish()
    for key in (unshown, last):
        table.gm.call("put", "battle-map/", {"key": key})
    table.gm.publish()
    table.ash.open(f"pictures/{shown}.webp")
    table.ash.open(f"pictures/{unshown}.webp", expect=404)
