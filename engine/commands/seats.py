"""Being away, lending a character, missing turns, and leaving the table."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from msgspec import Struct
from msgspec.structs import replace

from engine.audience import EVERYONE
from engine.commands.campaign import is_recruiting, is_removed
from engine.commands.command import controlled, require_gm, require_running, unique_name
from engine.events import Fact
from engine.events.campaign import CharacterRetired
from engine.events.seat import CharacterReturned, RoleChanged, SeatChanged
from engine.events.sheet import CharacterClaimed
from engine.mechanics import sight
from engine.refusal import Forbidden, OutOfTurn, Refusal
from engine.state import Character, State
from engine.turn import Turn
from engine.world.seat import Seat

LONGEST_ABSENCE = timedelta(days=366)


class SetAway(Struct, frozen=True):
    """No turn waits for the character until then, or counts as missed. None is being back."""

    by: int | None
    character: int
    until: datetime | None
    now: datetime

    def decide(self, state: State) -> list[Fact]:
        character = seated(state, self.by, self.character)
        if self.until and not self.now < self.until <= self.now + LONGEST_ABSENCE:
            raise Refusal("Choose a date from today to a year from now.")
        return _seat(state, character, replace(state.seat(character.id), away_until=self.until))


class Lend(Struct, frozen=True):
    """`to` plays the character, and learns what it knows, until it is given back. None gives it back."""

    by: int | None
    character: int
    to: int | None

    def decide(self, state: State) -> list[Fact]:
        character, turn = seated(state, self.by, self.character), Turn(state)
        owner = owner_of(state, character)
        if self.to is not None and self.by != owner and not state.is_gm(self.by):
            raise Forbidden(f"{character.name} is only lent to you, so you cannot lend it on.")
        if self.to is not None and not state.has_joined(self.to):
            raise Refusal("A character can only be lent to a member of this campaign.")
        _hand_to(turn, character, owner if self.to is None else self.to)
        return turn.facts


class EndAbsences(Struct, frozen=True):
    """Those whose time away has run out are waited for again, and get back what they lent."""

    now: datetime

    def decide(self, state: State) -> list[Fact]:
        turn = Turn(state)
        for character in state.party():
            seat = state.seat(character.id)
            if seat.away_until and seat.away_until <= self.now:
                turn.add(Fact(SeatChanged(character.id, replace(seat, away_until=None)), character.audience))
                _hand_to(turn, character, owner_of(state, character))
        return turn.facts


class CountMissed(Struct, frozen=True):
    """As a turn closes. A pass is not a missed turn. With `excused`, nobody's silence counts."""

    excused: bool = False

    def decide(self, state: State) -> list[Fact]:
        facts, missing = [], {each.id for each in state.missing() if each.id not in state.actions}
        for character in (each for each in state.party() if not each.unclaimed):
            seat = state.seat(character.id)
            if character.id in state.actions:
                facts += _seat(state, character, replace(seat, missed=0))
            elif character.id in missing and not self.excused and not state.is_gm(character.member):
                facts += _seat(state, character, replace(seat, missed=seat.missed + 1))
        return facts


class FreeSeats(Struct, frozen=True):
    """Retires the characters that have missed as many turns as the campaign allows."""

    def decide(self, state: State) -> list[Fact]:
        most = int(state.options["free_seat_after"])
        # An action that is waiting for the next turn shows that its player is back.
        gone = [
            c for c in state.party() if 0 < most <= state.seat(c.id).missed and c.id not in state.late_actions
        ]
        turn = Turn(state)
        _retire(turn, gone)
        return turn.facts


class BringBack(Struct, frozen=True):
    by: int | None
    character: int

    def decide(self, state: State) -> list[Fact]:
        require_gm(state, self.by, "bring a character back")
        require_running(state)
        character = state.characters.get(self.character)
        if character is None or not character.retired:
            raise Refusal("Only a retired character can be brought back.")
        if character.member is not None and not state.has_joined(character.member):
            raise Refusal(f"{character.name}'s player has left. Invite them again first.")
        if character.room not in (None, *state.rooms) or character.scene not in (0, *state.scenes):
            raise Refusal(f"The place where {character.name} was left is gone. Make the character anew.")
        unique_name(character.name, "character", (each.name for each in state.cast()))
        turn = Turn(state)
        turn.add(Fact(CharacterReturned(character.id), character.audience))
        turn.add_all(_seat(state, character, replace(state.seat(character.id), missed=0)))
        sight.refresh(turn)
        return turn.facts


class RemoveMember(Struct, frozen=True):
    """Their characters retire, and no action of theirs runs. A member may remove themselves."""

    by: int | None
    member: int

    def decide(self, state: State) -> list[Fact]:
        if self.by != self.member:
            require_gm(state, self.by, "remove a member")
        if not state.has_joined(self.member):
            raise Refusal("That is not a member of this campaign.")
        if state.is_gm(self.member):
            raise Refusal("A GM must step down first.")
        own = [each for each in state.party() if owner_of(state, each) == self.member]
        # Leaving drops the action, which would be a way out of dice already seen in the draft.
        if (
            self.by == self.member
            and state.turn.phase == "closed"
            and any(c.id in state.actions for c in own)
        ):
            raise OutOfTurn("Your action is being resolved. Leave after the turn is out.")
        turn = Turn(state)
        for character in state.party():
            if self.member in (character.member, owner_of(state, character)):
                _hand_to(turn, character, owner_of(state, character))
        _retire(turn, own)
        return [*turn.facts, Fact(RoleChanged(self.member, "guest"), EVERYONE)]


class SetGm(Struct, frozen=True):
    """Makes a member a GM, or a player again."""

    by: int | None
    member: int
    is_gm: bool

    def decide(self, state: State) -> list[Fact]:
        require_gm(state, self.by, "choose the campaign's GMs")
        if not state.has_joined(self.member):
            raise Refusal("Only a member of this campaign can be its GM.")
        if not self.is_gm and state.gms() == [self.member]:
            raise Refusal("A campaign needs a GM. Make someone else one first.")
        if state.is_gm(self.member) == self.is_gm:
            return []
        return [Fact(RoleChanged(self.member, "gm" if self.is_gm else "player"), EVERYONE)]


class TakeOn(Struct, frozen=True):
    """A player replaces GMs who have gone. Whether they have is not the game's to know."""

    by: int

    def decide(self, state: State) -> list[Fact]:
        if not state.has_joined(self.by) or state.is_gm(self.by):
            raise Forbidden("Only one of a campaign's players can take it on.")
        changes = [RoleChanged(self.by, "gm"), *(RoleChanged(gm, "player") for gm in state.gms())]
        return [Fact(change, EVERYONE) for change in changes]


def owner_of(state: State, character: Character) -> int | None:
    return state.seat(character.id).lender or character.member


def seated(state: State, member: int | None, key: int) -> Character:
    """A player's character, for its player, the member who lent it or the GM."""
    require_running(state)
    is_lender = member is not None and state.seat(key).lender == member
    character = state.character(key) if is_lender else controlled(state, member, key)
    if character.member is None:
        raise Refusal(f"{character.name} has no player.")
    return character


def is_flagged(state: State, character: int) -> bool:
    return 0 < int(state.options["flag_seat_after"]) <= state.seat(character).missed


def holding_seats(state: State) -> list[Character]:
    """The dead hold no seat, and neither do the GM's own characters."""
    taken = (each for each in state.party() if not state.is_free_to_claim(each))
    return [each for each in taken if not each.is_out and not state.is_gm(owner_of(state, each))]


def seats_used_up(state: State, member: int | None) -> list[Character]:
    """The member's own living characters, if they are as many as one player may have. Otherwise none."""
    own = [each for each in holding_seats(state) if member is not None and owner_of(state, each) == member]
    return own if 0 < int(state.options["seats_each"]) <= len(own) else []


def require_seat_to_spare(state: State, member: int | None) -> None:
    if own := seats_used_up(state, member):
        raise Forbidden(
            f"You already play {', '.join(each.name for each in own)}. "
            "Retire a character first, or ask the GM to allow more seats for one player."
        )


def may_take_seat(state: State, member: int | None) -> bool:
    is_welcome = state.has_joined(member) or (is_recruiting(state) and not is_removed(state, member))
    return state.is_running and is_welcome and not seats_used_up(state, member)


def _seat(state: State, character: Character, seat: Seat) -> list[Fact]:
    return (
        []
        if seat == state.seat(character.id)
        else [Fact(SeatChanged(character.id, seat), character.audience)]
    )


def _hand_to(turn: Turn, character: Character, member: int | None) -> None:
    if member is None or member == character.member:
        return
    owner = owner_of(turn.state, character)
    seat = replace(turn.state.seat(character.id), lender=None if member == owner else owner)
    turn.add(Fact(SeatChanged(character.id, seat), character.audience))
    turn.add(Fact(CharacterClaimed(character.id, member), character.audience))
    sight.refresh(turn)


def _retire(turn: Turn, characters: Iterable[Character]) -> None:
    for character in characters:
        turn.add(Fact(CharacterRetired(character.id), character.audience))
        sight.refresh(turn)
