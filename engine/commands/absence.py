"""Being away, and lending a character meanwhile."""

from datetime import datetime, timedelta

from msgspec import Struct
from msgspec.structs import replace

from engine.commands.seats import change_seat, hand_to, owner_of, seated
from engine.events import Fact
from engine.events.seat import SeatChanged
from engine.refusal import Forbidden, Refusal
from engine.ruleset.lookup import new_turn
from engine.world.state import State

LONGEST_ABSENCE = timedelta(days=366)


class SetAway(Struct, frozen=True):
    """Marks a character as away: no turn waits for it, or counts as missed. `until=None` ends that."""

    by: int | None
    character: int
    until: datetime | None
    now: datetime

    def decide(self, state: State) -> list[Fact]:
        character = seated(state, self.by, self.character)
        if self.until and not self.now < self.until <= self.now + LONGEST_ABSENCE:
            raise Refusal("Choose a date from today to a year from now.")
        return change_seat(state, character, replace(state.seat(character.id), away_until=self.until))


class Lend(Struct, frozen=True):
    """Lends a character to the member `to`, who learns what it knows. `to=None` gives it back."""

    by: int | None
    character: int
    to: int | None

    def decide(self, state: State) -> list[Fact]:
        character, turn = seated(state, self.by, self.character), new_turn(state)
        owner = owner_of(state, character)
        if self.to is not None and self.by != owner and not state.is_gm(self.by):
            raise Forbidden(f"{character.name} is only lent to you, so you cannot lend it on.")
        if self.to is not None and not state.has_joined(self.to):
            raise Refusal("A character can only be lent to a member of this campaign.")
        hand_to(turn, character, owner if self.to is None else self.to)
        return turn.facts


class EndAbsences(Struct, frozen=True):
    """Ends each absence whose time has run out, and gives back the characters that were lent."""

    now: datetime

    def decide(self, state: State) -> list[Fact]:
        turn = new_turn(state)
        for character in state.party():
            seat = state.seat(character.id)
            if seat.away_until and seat.away_until <= self.now:
                turn.add(Fact(SeatChanged(character.id, replace(seat, away_until=None)), character.listed_to))
                hand_to(turn, character, owner_of(state, character))
        return turn.facts
