"""The actions that a player can take with one press: a stage's choices or, when playing alone, attacks."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice

from msgspec.structs import replace

from engine.moves.fighting import attacks_to_offer, fight
from engine.moves.tactics import can_fight
from engine.reading.choices import offered_to
from engine.reading.composer import understand
from engine.reading.move_writing import write_move
from engine.reading.prose.plain_words import in_plain_words
from engine.refusal import Refusal
from engine.world.character import Character
from engine.world.move import Move
from games.reads.reader import Reader

# Each takes a search for a path.
MOST_TRIED = 5
MOST_ATTACKS = 3


@dataclass(frozen=True)
class ShownChoice:
    label: str
    odds: Fraction | None
    # The move as it is typed. It is empty for a stage's choice, whose label is enough.
    move: str = ""
    # What its button says, if that is less than the label.
    short: str = ""
    warnings: Sequence[str] = ()
    is_taken: bool = False


def choices_for(reader: Reader, character: Character) -> list[ShownChoice]:
    """Returns the choices that the character could take now."""
    state = reader.state
    action = state.actions.get(character.id)
    if not (offered := offered_to(state, character)):
        return _attacks(reader, character) if reader.solo_game and not action else []
    read = {each.label: understand(state, reader.member, character.id, each.label) for each in offered}
    return [
        ShownChoice(label, each.odds, is_taken=bool(action and action.choice == label))
        for label, each in read.items()
        if not each.refusal
    ]


def _attacks(reader: Reader, character: Character) -> list[ShownChoice]:
    """Knowing only what the player knows. Those with no warning, as of a walk towards the foe, come first."""
    state = reader.state
    if character.stopped_by or not can_fight(state):
        return []
    try:
        moves = list(islice(attacks_to_offer(state, character), MOST_TRIED))
        if not moves and (closing_in := fight(state, character)):
            moves = [closing_in]
        offered = filter(None, (_attack(reader, character, each) for each in moves))
        return sorted(offered, key=lambda each: bool(each.warnings))[:MOST_ATTACKS]
    except Refusal:
        # An author's faulty entry is refused when it is used, and must not take the page down.
        return []


def _attack(reader: Reader, character: Character, move: Move) -> ShownChoice | None:
    state = reader.state
    typed = write_move(state, move)
    understood = understand(state, reader.member, character.id, typed)
    if understood.refusal or not understood.move:
        return None
    parts = (move, *move.then)
    label = ". ".join(in_plain_words(state, character, each) for each in parts)
    short = ". ".join(in_plain_words(state, character, replace(each, fallback=None)) for each in parts)
    return ShownChoice(label, understood.odds, typed, short, understood.warnings)
