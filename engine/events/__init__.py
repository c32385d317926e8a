"""What every event has in common, and the fold. An event is an outcome, and applies itself."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from engine.world.audience import Audience
from engine.world.state import State


class Event(Struct, frozen=True, omit_defaults=True, tag_field="type"):
    """Each event is tagged `name/version`, which is what the log stores.

    Defaults are not stored, so they are part of the format. To change a field or a default, add a class
    under the next version, and keep the old one with an `upcast`.
    """

    def apply(self, state: State) -> State:
        return state

    def upcast(self) -> "Event":
        return self


class Cause(Struct, frozen=True, omit_defaults=True):
    kind: Literal["action", "upkeep", "gm"]
    actor: int | None = None
    step: int = 0
    # Names a consequence of the rules, so that a ruling can change it. It is the same in every draft.
    key: str = ""
    override: bool = False
    # What a meter was spent on, as in "attacking".
    spent_on: str = ""


class Fact(Struct, frozen=True):
    """An event with its one audience, which is fixed when it is written, and what brought it about."""

    event: Event
    audience: Audience
    cause: Cause | None = None


def evolve(state: State, event: Event) -> State:
    return event.apply(state)


def fold(state: State, facts: Iterable[Fact]) -> State:
    for fact in facts:
        state = fact.event.apply(state)
    return state
