"""Events of who sits at the table, and in what part."""

from msgspec.structs import replace

from engine.events import Event
from engine.events.dictionaries import put
from engine.world.member import Role
from engine.world.seat import Seat
from engine.world.state import State


class SeatChanged(Event, frozen=True, tag="seat_changed/1"):
    character: int
    seat: Seat

    def apply(self, state: State) -> State:
        return replace(
            state, seats=put(state.seats, self.character, None if self.seat == Seat() else self.seat)
        )


class RoleChanged(Event, frozen=True, tag="role_changed/1"):
    """A member who leaves or is removed becomes a guest, so that their posts keep an author.

    `removed` says that a GM put them out. It holds until their role next changes.
    """

    member: int
    role: Role
    removed: bool = False

    def apply(self, state: State) -> State:
        return state.with_member(replace(state.members[self.member], role=self.role, removed=self.removed))


class CharacterReturned(Event, frozen=True, tag="character_returned/1"):
    character: int

    def apply(self, state: State) -> State:
        return state.with_character(replace(state.characters[self.character], retired=False))
