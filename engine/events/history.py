"""Events about the past: how it was worded, undoing it, and laying it open."""

from msgspec.structs import replace

from engine.events import Event
from engine.world.state import State
from engine.world.wording import Derived, Wording


class WordingNoted(Event, frozen=True, tag="wording_noted/1"):
    """`phrases` are what the wording's `story` is the key to. They stay out of the state."""

    wording: Wording
    phrases: str = ""

    def apply(self, state: State) -> State:
        return replace(state, wording=self.wording)


class DerivedNoted(Event, frozen=True, tag="derived_noted/1"):
    character: int
    derived: Derived

    def apply(self, state: State) -> State:
        return state.with_character(replace(state.characters[self.character], derived=self.derived))


class Retconned(Event, frozen=True, tag="retconned/1"):
    """Undoes the game events between the seq `after` and itself, which leaves `turn` the last one published.

    The turn in play will never be published, so its public seed is revealed here.
    """

    by: int
    after: int
    turn: int
    public_seed: str

    def apply(self, state: State) -> State:
        raise TypeError("A retcon needs an earlier state. Fold such a log with engine.history.timeline.")


class SecretSeedsRevealed(Event, frozen=True, tag="secret_seeds_revealed/1"):
    """Reveals secret seeds in hex, each under the seq of the event that opened its turn."""

    seeds: dict[int, str]


class VeilLifted(Event, frozen=True, tag="veil_lifted/1"):
    """Every reader now sees what was for none but `gms`. It reveals the last turn's public seed too."""

    by: int
    gms: tuple[int, ...]
    public_seed: str

    def apply(self, state: State) -> State:
        return replace(state, unveiled=self.gms)
