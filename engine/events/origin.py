"""Events of a campaign that came from elsewhere: out of an archive, or forked from another."""

from msgspec.structs import replace

from engine.events import Event
from engine.world.state import State


class SeedsRenewed(Event, frozen=True, tag="seeds_renewed/1"):
    """The turn in play left its seeds on another server. Its rolls so far stand, and cannot be checked."""

    public_commitment: str
    secret_commitment: str
    dice_scheme: int

    def apply(self, state: State) -> State:
        turn = replace(
            state.turn, public_commitment=self.public_commitment, secret_commitment=self.secret_commitment
        )
        return replace(state, turn=turn)


class StateCarried(Event, frozen=True, tag="state_carried/1"):
    """A fork's opening state, as this event's audience may see it. The widest audience comes first."""

    state: State

    def apply(self, state: State) -> State:
        return self.state
