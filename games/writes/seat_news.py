"""Tells the game thread of each seat that a write has freed or filled, whatever the write was."""

from engine.commands.seats import has_missed_too_many, holding_seats, owner_of
from engine.english import plural
from engine.events import Cause, Fact
from engine.events.ruling import Narrated
from engine.world.character import Character
from engine.world.state import State
from games.appending.writer import Writer
from games.reads.seating.approval import has_begun
from games.writes.announcing import announce


def announce_seat_changes(writer: Writer, before: State) -> None:
    """Posts who took or left a seat. It leaves out deaths, and arrivals before the first turn."""
    state = writer.state
    if state.characters is before.characters:
        return
    was, now = _played(before), _played(state)
    news = [
        (each, _departure(state, state.characters[key]))
        for key, each in was.items()
        if key not in now and key in state.characters and not each.is_out
    ]
    arrivals = [(each, _arrival(before, each)) for key, each in now.items() if key not in was]
    if not news and not (arrivals and _is_under_way(writer, before)):
        return
    facts = [Fact(Narrated(text), each.listed_to, Cause("upkeep")) for each, text in news + arrivals]
    announce(writer, None, facts)


def _played(state: State) -> dict[int, Character]:
    return {each.id: each for each in state.party() if each.member is not None}


def _is_under_way(writer: Writer, before: State) -> bool:
    """Whether a seat has just changed hands, or a turn has been published by this write or an earlier one."""
    state = writer.state
    seated = {each.id for each in holding_seats(state)}
    if any(each.id not in seated for each in holding_seats(before)):
        return True
    return state.turn.number != before.turn.number or has_begun(writer.campaign)


def _departure(state: State, character: Character) -> str:
    """Says why a seat is free. It names no user, since the log outlives their account."""
    if not state.has_joined(owner_of(state, character)):
        return f"{character.name}'s player is no longer at the table, so the seat is free."
    if has_missed_too_many(state, character.id):
        missed = plural(state.seat(character.id).missed, "turn")
        return f"{character.name} has missed {missed} in a row and retires, so the seat is free."
    return f"{character.name} retires, so the seat is free."


def _arrival(before: State, character: Character) -> str:
    earlier = before.characters.get(character.id)
    if earlier is None:
        return f"{character.name} takes a seat at the table."
    if earlier.retired:
        return f"{character.name} is back, and takes a seat at the table."
    return f"A player takes the seat of {character.name}."
