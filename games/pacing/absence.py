"""What happens to a character whose player says nothing."""

from collections.abc import Iterable

from engine import log
from engine.commands import decide
from engine.commands.seats import EndAbsences, FreeSeats, owner_of
from engine.commands.turn import DeclareAction
from engine.events import Fact
from engine.events.campaign import CharacterRetired
from engine.events.seat import SeatChanged
from engine.mechanics.sight import post_audience
from engine.refusal import Refusal
from engine.telling import plural
from games.models import StandingOrder
from games.notices import notify
from games.store.writer import Writer


def run_standing_orders(writer: Writer) -> None:
    state = writer.state
    for order in StandingOrder.objects.filter(campaign=writer.campaign).order_by("character"):
        character = state.characters[order.character]
        if character.retired or character.id in state.actions or state.in_free_play(character):
            continue
        if order.author not in (character.member, owner_of(state, character), *state.gms()):
            order.delete()
            continue
        audience, salt = post_audience(state, character.id), writer.new_salt()
        digest = log.prose_digest(salt, order.text)
        command = DeclareAction(
            character.member, character.id, order.text, digest, None, audience, standing=True
        )
        try:
            facts = decide(writer.state, command)
        except Refusal as refusal:
            if not character.stopped_by:
                _tell(writer, character.id, f"{character.name}'s standing order could not run. {refusal}")
            continue
        writer.keep_prose(order.text, audience, None, salt)
        writer.append(facts)


def flag_seats(writer: Writer, counted: Iterable[Fact]) -> None:
    flag_after, free_after = (
        int(writer.state.options[name]) for name in ("flag_seat_after", "free_seat_after")
    )
    for event in (fact.event for fact in counted):
        if isinstance(event, SeatChanged) and 0 < flag_after == event.seat.missed:
            name = writer.state.characters[event.character].name
            then = f" The seat is freed after {free_after}." * (free_after > flag_after)
            _tell(
                writer,
                event.character,
                f"{name} has missed {plural(flag_after, 'turn')} in a row.{then}",
                gms=True,
            )


def between_turns(writer: Writer) -> None:
    """After one turn is published and before the next opens."""
    writer.do(EndAbsences(writer.now))
    for event in (fact.event for fact in writer.do(FreeSeats())):
        if isinstance(event, CharacterRetired):
            name = writer.state.characters[event.character].name
            text = f"{name} missed too many turns, so the seat is freed. The GM can bring {name} back."
            _tell(writer, event.character, text, gms=True)


def _tell(writer: Writer, key: int, text: str, *, gms: bool = False) -> None:
    state = writer.state
    character = state.characters[key]
    players = {character.member, owner_of(state, character)}
    notify(writer, "seat", [each for each in (*players, *(state.gms() if gms else ())) if each], text)
