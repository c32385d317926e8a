"""Retcons in random play: the fold, each viewer's fold, and what stands."""

import pytest

from engine.commands.retcon import Retcon
from engine.commands.turn import CloseTurn
from engine.commands.wording import NoteDerived, NoteWording
from engine.events.history import Retconned
from engine.events.log import Body
from engine.events.turn import ActionTaken, TurnClosed, TurnPublished
from engine.history.contrast import contrast
from engine.history.preparation import prepared_since
from engine.history.timeline import advance
from engine.history.writes import writes_in
from engine.refusal import Refusal
from engine.world.audience import GM_ONLY, Viewer
from engine.world.screen import EVERY_SHEET
from engine.world.state import State
from engine.world.viewer_filter import seen_by
from tests.engine.random_play import RandomPlay
from tests.engine.table import GM


class Timeline:
    """Folds a log with no store behind it. The states that it keeps share all that they have in common."""

    def __init__(self):
        self.state = State()
        self._marks = {}

    def feed(self, seq, event):
        self.state = advance(self.state, event, self._state_at)
        if isinstance(event, Retconned):
            self._marks = {mark: each for mark, each in self._marks.items() if mark <= event.after}
        elif isinstance(event, TurnClosed | TurnPublished):
            self._marks[seq] = self.state
        return self.state

    def _state_at(self, seq):
        if seq not in self._marks:
            raise Refusal(f"A retcon goes back to event {seq}, where no turn that still stands ended.")
        return self._marks[seq]


class LoggedTable:
    """Gives a table's facts the times and posts that the site would. An adjustment gets a post."""

    def __init__(self, table):
        self.heads, self._table, self._add = {}, table, table.add
        table.add = self.add

    def add(self, facts):
        start = len(self._table.facts)
        told = [each.audience for each in facts if each.cause and each.cause.override]
        is_turn = any(isinstance(each.event, ActionTaken) for each in facts)
        post = start if is_turn or any(each != GM_ONLY for each in told) else None
        self.heads |= dict.fromkeys(range(start + 1, start + len(facts) + 1), (start, post))
        return self._add(facts)

    def after(self, after):
        for seq, fact in list(enumerate(self._table.facts, 1))[after:]:
            at, post = self.heads.get(seq, (-1, None))
            yield seq, Body(at, fact.event, fact.audience, fact.cause, post)


def go_back(logged, table, turn):
    timeline, states = Timeline(), {}
    for seq, fact in enumerate(table.facts, 1):
        states[seq] = timeline.feed(seq, fact.event)
        if isinstance(fact.event, TurnPublished) and fact.event.number == turn:
            after = seq
    then = states[after]
    prepared = prepared_since(then, writes_in(then, logged.after(after), states.__getitem__))
    before = table.state
    for fact in Retcon(GM, turn, after, then, prepared, table.seeds).decide(before):
        table.facts.append(fact)
        table.state = timeline.feed(len(table.facts), fact.event)
    assert contrast(before, table.state, then, dict.fromkeys(before.members, ""))
    table.open()
    return then


def assert_sound(state):
    """Nothing points at what is not there, and no two things of a kind share a name."""
    scenes = {each.id for each in state.all_scenes()}
    assert all(each.room in (None, *state.rooms) and each.scene in scenes for each in state.cast())
    assert all(state.rooms.keys() >= set(each.rooms) for each in state.doors.values())
    assert all(each.scene in scenes for each in state.timers.values())
    assert state.screen.fuses.keys() == state.timers.keys()
    for things in state.cast(), state.timers.values():
        assert len({each.name for each in things}) == len(things)


@pytest.mark.parametrize("seed", range(6))
def test_after_retcons_of_retcons_each_viewers_fold_is_still_their_state(seed):
    play = RandomPlay("karma" if seed % 3 else "units", seed)
    table, checked = play.table, {}
    logged = LoggedTable(table)
    table.give(NoteWording())
    for more, back_to in (3, 2), (1, 2), (2, 1), (0, 1), (1, 2):
        play.run(more).commands(10)
        table.give(NoteDerived())
        before = table.state
        then = go_back(logged, table, back_to)
        checked[len(table.facts)] = now = table.state
        assert (now.turn.number, now.turn.phase, now.actions) == (back_to + 1, "open", {})
        assert (now.options, now.members.keys()) == (before.options, before.members.keys())
        assert now.last_id == before.last_id
        assert all(now.members[key].karma == each.karma for key, each in then.members.items())
        rules = [each.screen.meter_rules.get(EVERY_SHEET) for each in (then, before, now)]
        assert rules[2] == rules[1]
        for old in then.party():
            new = now.characters[old.id]
            assert (new.room, new.scene, new.money) == (old.room, old.scene, old.money)
        assert all(each.member == now.characters[each.id].member for each in before.party() if each.member)
        assert all(each.id in now.characters for each in before.cast())
        assert now.rooms.keys() >= before.rooms.keys()
        seen = seen_by(Viewer(), now)
        assert all(key in then.characters for key, each in seen.characters.items() if each.is_npc)
        assert seen.timers.keys() <= then.timers.keys()
        assert_sound(now)
    for viewer in Viewer(), Viewer(GM, True), *map(Viewer, range(2, 6)):
        own = Timeline()
        for seq, fact in enumerate(table.facts, 1):
            if viewer.sees(fact.audience):
                own.feed(seq, fact.event)
            if seq in checked:
                assert own.state == seen_by(viewer, checked[seq])


def test_a_retcon_cannot_go_back_into_what_is_already_undone():
    table, timeline = RandomPlay("freeform", 0).run(2).table, Timeline()
    undone = max(seq for seq, fact in enumerate(table.facts, 1) if isinstance(fact.event, TurnPublished))
    go_back(LoggedTable(table), table, 1)
    table.give(CloseTurn(GM))
    for seq, fact in enumerate(table.facts, 1):
        timeline.feed(seq, fact.event)
    with pytest.raises(Refusal, match="no turn that still stands"):
        timeline.feed(seq + 1, Retconned(GM, undone, 2, ""))
