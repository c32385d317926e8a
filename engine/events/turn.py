"""Events of a turn, from opening to publishing."""

from msgspec.structs import replace

from engine.dice import Address, Roll
from engine.events.event import Event
from engine.state import Action, State, TurnMark


class TurnOpened(Event, frozen=True, tag="turn_opened/1"):
    number: int
    public_commitment: str
    secret_commitment: str
    dice_scheme: int

    def apply(self, state: State) -> State:
        turn = TurnMark(self.number, "open", self.public_commitment, self.secret_commitment)
        return replace(state, turn=turn, actions={**state.actions, **state.late_actions}, late_actions={})


class ActionDeclared(Event, frozen=True, tag="action_declared/1"):
    """An amended action keeps its place in the order."""

    action: Action
    late: bool = False

    def apply(self, state: State) -> State:
        if self.late:
            return replace(state, late_actions={**state.late_actions, self.action.character: self.action})
        return replace(state, actions={**state.actions, self.action.character: self.action})


class ActionWithdrawn(Event, frozen=True, tag="action_withdrawn/1"):
    character: int
    late: bool = False

    def apply(self, state: State) -> State:
        actions = dict(state.late_actions if self.late else state.actions)
        actions.pop(self.character, None)
        return replace(state, late_actions=actions) if self.late else replace(state, actions=actions)


class TurnClosed(Event, frozen=True, tag="turn_closed/1"):
    by: int | None

    def apply(self, state: State) -> State:
        return replace(state, turn=replace(state.turn, phase="closed"))


class ActionTaken(Event, frozen=True, tag="action_taken/1"):
    """Heads an action's outcome: the facts that follow from it name its character as their cause."""

    action: Action


class Rolled(Event, frozen=True, tag="rolled/1"):
    actor: int | None
    purpose: str
    roll: Roll
    address: Address
    secret_seed: bool = False


class TurnPublished(Event, frozen=True, tag="turn_published/1"):
    number: int
    by: int | None
    public_seed: str

    def apply(self, state: State) -> State:
        return replace(state, turn=replace(state.turn, phase="published"), actions={})
