"""Reads an action in a scene where a stage offers choices."""

from engine.moves.everywhere import Pass
from engine.names import name_key
from engine.reading.moves import read_move
from engine.refusal import Refusal
from engine.world.character import Character
from engine.world.move import Move
from engine.world.scene import Choice
from engine.world.state import State


def offered_to(state: State, actor: Character) -> tuple[Choice, ...]:
    return state.scenes[actor.scene].choices if actor.scene in state.scenes and not actor.is_npc else ()


def is_held_to_choices(state: State, actor: Character) -> bool:
    return bool(offered_to(state, actor)) and state.scenes[actor.scene].only_choices


def read_chosen(state: State, actor: Character, text: str) -> tuple[Move | None, str]:
    """Returns an action's move, and the label of its choice if it is one. Either may be typed."""
    choices = offered_to(state, actor)
    for choice in choices:
        if name_key(choice.label).rstrip(".!") == name_key(text).rstrip(".!"):
            return choice.move, choice.label
    move = read_move(state, actor, text)
    label = next((each.label for each in choices if move and each.move == move), "")
    if not label and is_held_to_choices(state, actor) and not (move and move.name == Pass.name):
        raise Refusal(f"Here {actor.name} can only choose: {'; '.join(each.label for each in choices)}.")
    return move, label
