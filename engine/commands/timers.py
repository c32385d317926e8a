"""Changing what a running timer will do."""

from msgspec import Struct
from msgspec.structs import replace

from engine.commands.command import gm_turn
from engine.events import Fact
from engine.events.screen import FuseSet
from engine.mechanics.amounts import read_amount
from engine.reading.consequences.lines import read_consequences
from engine.refusal import Refusal
from engine.world.audience import GM_ONLY
from engine.world.limits import within
from engine.world.state import State

NOT_RUNNING = "That timer is not running. It may have run out or been stopped."


class ChangeFuse(Struct, frozen=True):
    """`then` is what happens at 0, and `again` any length that it then starts with. Both are as typed."""

    by: int | None
    timer: int
    then: str
    again: str = ""

    def decide(self, state: State) -> list[Fact]:
        turn = gm_turn(state, self.by, "change a timer")
        if (fuse := state.screen.fuses.get(self.timer)) is None:
            raise Refusal(NOT_RUNNING)
        again = read_amount(self.again) if self.again.strip() else None
        if isinstance(again, int):
            within(again, "A timer's length", 1)
        then = read_consequences(state, self.then, fuse.subject)
        turn.record(FuseSet(self.timer, replace(fuse, then=then, again=again)), GM_ONLY)
        return turn.facts
