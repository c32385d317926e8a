"""Keeping a character for a player who is still on another forum."""

from msgspec import Struct
from msgspec.structs import replace

from engine.events import Fact
from engine.events.seat import SeatChanged
from engine.refusal import Refusal
from engine.world.permissions import require_gm, require_running
from engine.world.state import State


class KeepSeat(Struct, frozen=True):
    """Keeps an unclaimed character for the holder of a link. `mark` tells links apart, and 0 frees it."""

    by: int | None
    character: int
    mark: int

    def decide(self, state: State) -> list[Fact]:
        require_gm(state, self.by, "keep a character for its player")
        require_running(state)
        character = state.character(self.character)
        if not character.unclaimed:
            raise Refusal(f"{character.name} is not waiting for a player.")
        seat = replace(state.seat(character.id), kept=self.mark)
        return [Fact(SeatChanged(character.id, seat), character.listed_to)]
