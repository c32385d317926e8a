"""Retcons in random play: the fold, each viewer's fold, and what stands."""

import pytest

from engine.audience import Viewer
from engine.commands.retcon import Retcon
from engine.commands.turn import CloseTurn
from engine.commands.wording import NoteDerived, NoteWording
from engine.events.campaign import CharacterAdded
from engine.events.history import Retconned
from engine.events.turn import TurnClosed, TurnPublished
from engine.history.timeline import advance
from engine.refusal import Refusal
from engine.state import State
from engine.viewer_filter import seen_by
from engine.world.screen import EVERY_SHEET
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


def go_back(table, turn):
    timeline, arrivals = Timeline(), {}
    for seq, fact in enumerate(table.facts, 1):
        state = timeline.feed(seq, fact.event)
        if isinstance(fact.event, TurnPublished) and fact.event.number == turn:
            after, then = seq, state
        if isinstance(fact.event, CharacterAdded):
            arrivals[fact.event.character.id] = state
    for fact in Retcon(GM, turn, after, then, table.seeds, arrivals).decide(table.state):
        table.facts.append(fact)
        table.state = timeline.feed(len(table.facts), fact.event)
    table.open()
    return then


@pytest.mark.parametrize("seed", range(6))
def test_after_retcons_of_retcons_each_viewers_fold_is_still_their_state(seed):
    play = RandomPlay("karma" if seed % 3 else "units", seed)
    table, checked = play.table, {}
    table.give(NoteWording())
    for more, back_to in (3, 2), (1, 2), (2, 1), (0, 1), (1, 2):
        play.run(more).commands(10)
        table.give(NoteDerived())
        before = table.state
        then = go_back(table, back_to)
        checked[len(table.facts)] = now = table.state
        assert (now.turn.number, now.turn.phase, now.actions) == (back_to + 1, "open", {})
        assert (now.options, now.members.keys()) == (before.options, before.members.keys())
        assert now.last_id == before.last_id
        assert all(now.members[key].karma == each.karma for key, each in then.members.items())
        rules = [each.screen.meter_rules.get(EVERY_SHEET) for each in (then, before, now)]
        assert rules[2] == rules[1]
        if rules[0] == rules[1]:
            assert all(now.characters[key].meters == each.meters for key, each in then.characters.items())
        assert all(each.member == now.characters[each.id].member for each in before.party() if each.member)
        assert (now.rooms.keys(), now.timers.keys()) == (then.rooms.keys(), then.timers.keys())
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
    go_back(table, 1)
    table.give(CloseTurn(GM))
    for seq, fact in enumerate(table.facts, 1):
        timeline.feed(seq, fact.event)
    with pytest.raises(Refusal, match="no turn that still stands"):
        timeline.feed(seq + 1, Retconned(GM, undone, 2, ""))
