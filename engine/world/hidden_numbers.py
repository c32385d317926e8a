"""What players know of a sheet while the campaign hides its NPCs' numbers."""

from typing import Final

from msgspec.structs import replace

from engine.world.character import ALLY, SQUARES, Character
from engine.world.condition import Condition
from engine.world.state import State

OPTION: Final = "hidden_numbers"
DOWN: Final = "down"
# Each word holds down to this share of the life meter, which it does not include.
HEALTH_WORDS: Final = {"hurt": 0.5, "bloodied": 0.25, "near death": 0.0}


def hides_numbers(state: State) -> bool:
    return bool(state.options.get(OPTION))


def has_hidden_numbers(state: State, character: Character) -> bool:
    """Whether players get only this character's outline. An NPC on their side is open to them."""
    return character.is_npc and hides_numbers(state) and ALLY not in character.marks


def health_of(character: Character) -> str:
    """Returns the word for a sheet's first meter, or an empty string if it has no meter."""
    if character.health is not None:
        return character.health
    if (life := character.first_meter) is None:
        return ""
    if character.is_out or life.value <= 0:
        return DOWN
    if life.is_full:
        return "unhurt"
    return next(word for word, share in HEALTH_WORDS.items() if life.value > life.maximum * share)


def as_players_see(state: State, character: Character) -> Character:
    """Returns the sheet that players get. A new field stays out of an outline until it is added here."""
    if not (character.conditions or hides_numbers(state)):
        return character
    conditions = {name: condition_as_told(state, each) for name, each in character.conditions.items()}
    if not has_hidden_numbers(state, character):
        return character if conditions == character.conditions else replace(character, conditions=conditions)
    return Character(
        character.id,
        character.name,
        audience=character.audience,
        stats={SQUARES: character.stats[SQUARES]} if SQUARES in character.stats else {},
        portrait=character.portrait,
        retired=character.retired,
        hidden=character.hidden,
        scene=character.scene,
        room=character.room,
        conditions=conditions,
        at=character.at,
        health=health_of(character),
    )


def condition_as_told(state: State, condition: Condition) -> Condition:
    """Leaves out a cause that was unseen, and a save's number if it may be one of an NPC's."""
    ties = [replace(tie, by=0, is_unseen=False) if tie.is_unseen else tie for tie in condition.ties]
    ties = [replace(tie, against=0) for tie in ties] if hides_numbers(state) else ties
    return condition if tuple(ties) == condition.ties else condition.tied_by(ties)
