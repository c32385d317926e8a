"""Events of the karma ledger."""

from fractions import Fraction
from typing import Literal

from msgspec.structs import replace

from engine.events import Event
from engine.world.state import State

KarmaReason = Literal["thread", "action", "turn", "cheat"]


class KarmaChanged(Event, frozen=True, tag="karma_changed/1"):
    member: int
    amount: Fraction
    balance: Fraction
    reason: KarmaReason

    def apply(self, state: State) -> State:
        member = state.members[self.member]
        cheated = member.cheated or self.reason == "cheat"
        state = state.with_member(replace(member, karma=self.balance, cheated=cheated))
        return replace(state, ledger_opened=True) if self.reason == "thread" else state


class ActionsCounted(Event, frozen=True, tag="actions_counted/1"):
    count: int

    def apply(self, state: State) -> State:
        return replace(state, actions_last_turn=self.count)
