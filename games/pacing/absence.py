"""What happens to a character whose player says nothing."""

from engine.commands.absence import EndAbsences
from engine.commands.command import decide
from engine.commands.seats import FreeSeats, owner_of
from engine.commands.turn import DeclareAction
from engine.events import log
from engine.events.campaign import CharacterRetired
from engine.refusal import Refusal
from engine.world.character import Character
from engine.world.state import State
from engine.world.witnesses import post_audience
from games.appending.notices import notify
from games.appending.writer import Writer
from games.models import StandingOrder


def run_standing_orders(writer: Writer) -> None:
    state = writer.state
    for order in StandingOrder.objects.filter(campaign=writer.campaign).order_by("character"):
        character = state.characters[order.character]
        if character.retired or character.id in state.actions or state.in_free_play(character):
            continue
        if not _still_stands(state, order):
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
            # Not to a lender, since the refusal may name what only the character's present player sees.
            if character.member and not character.stopped_by:
                text = f"{character.name}'s standing order could not run. {refusal}"
                notify(writer, "seat", [character.member], text)
            continue
        writer.keep_prose(order.text, audience, None, salt)
        writer.append(facts)


def waited_for(writer: Writer) -> list[Character]:
    """The characters that have not acted, and have no standing order to act for them."""
    state, missing = writer.state, writer.state.missing()
    orders = StandingOrder.objects.filter(campaign=writer.campaign) if missing else ()
    covered = {each.character for each in orders if _still_stands(state, each)}
    return [each for each in missing if each.id not in covered or each.id in state.questions]


def _still_stands(state: State, order: StandingOrder) -> bool:
    character = state.characters[order.character]
    return order.author in (character.member, owner_of(state, character), *state.gms())


def between_turns(writer: Writer) -> None:
    """Ends absences that are over and frees the seats of those who have missed too many turns."""
    writer.do(EndAbsences(writer.now))
    for event in (fact.event for fact in writer.do(FreeSeats())):
        if isinstance(event, CharacterRetired):
            name = writer.state.characters[event.character].name
            text = f"{name} missed too many turns, so the seat is freed. The GM can bring {name} back."
            tell_players_and_gms(writer, event.character, text)


def tell_players_and_gms(writer: Writer, key: int, text: str) -> None:
    state = writer.state
    character = state.characters[key]
    players = {character.member, owner_of(state, character)}
    notify(writer, "seat", [each for each in (*players, *state.gms()) if each], text)
