"""Writing down what the ruleset says now, wherever the log has something else."""

from msgspec import Struct

from engine.events import Fact
from engine.events.history import DerivedNoted, WordingNoted
from engine.play.story.stored_phrases import present_phrases
from engine.play.wording import present_derived, present_wording
from engine.world.audience import EVERYONE
from engine.world.state import State


class NoteWording(Struct, frozen=True):
    def decide(self, state: State) -> list[Fact]:
        if not state.ruleset or (wording := present_wording(state)) == state.wording:
            return []
        return [Fact(WordingNoted(wording, present_phrases(state)), EVERYONE)]


class NoteDerived(Struct, frozen=True):
    """Records each sheet's derived figures for the status block, just before a turn is published."""

    def decide(self, state: State) -> list[Fact]:
        sheets = ((each, present_derived(state, each)) for each in state.cast())
        return [
            Fact(DerivedNoted(c.id, derived), c.audience) for c, derived in sheets if derived != c.derived
        ]
