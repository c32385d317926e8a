"""Who is against whom, and who has been noticed."""

from engine.mechanics import sight
from engine.moves.rule import Parameter
from engine.refusal import Refusal
from engine.rulesets.skirmish.conditions import FRIENDLY, UNNOTICED, is_down
from engine.state import Character, State
from engine.turn import Turn
from engine.world.move import Move

ALLY = Parameter("ally", "character", "Wait, and act together with", required=False, word="with", role="ally")


def are_hostile(one: Character, other: Character) -> bool:
    return (one.is_npc and not one.has(FRIENDLY)) != (other.is_npc and not other.has(FRIENDLY))


def company(state: State, character: Character) -> list[Character]:
    """The living in the character's room, the character too."""
    return [each for each in state.cast() if each.room == character.room and not each.is_out]


def foes(state: State, character: Character) -> list[Character]:
    """The hostiles in the room who are still in the fight."""
    return [each for each in company(state, character) if are_hostile(each, character) and not is_down(each)]


def known_foes(state: State, character: Character) -> list[Character]:
    return [each for each in foes(state, character) if not is_unnoticed(each)]


def allies(state: State, character: Character) -> list[Character]:
    present = company(state, character)
    return [each for each in present if each.id != character.id and not are_hostile(each, character)]


def is_unnoticed(character: Character) -> bool:
    return character.hidden or character.has(UNNOTICED)


def in_combat(state: State, character: Character) -> bool:
    return not is_unnoticed(character) and any(not each.stopped_by for each in foes(state, character))


def give_away(turn: Turn, character: Character) -> None:
    """The character is noticed, and an NPC who lay hidden is seen doing what it does next."""
    turn.lift(character, UNNOTICED)
    sight.step_out(turn, character)


def require_ally(state: State, actor: Character, move: Move) -> None:
    if ALLY.name in move.arguments:
        ally = state.character(move.number(ALLY.name))
        if ally.id == actor.id or are_hostile(actor, ally):
            raise Refusal(f"{actor.name} can wait only for an ally, and {ally.name} is not one.")
