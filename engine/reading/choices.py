"""Reads an action in a scene where a stage offers choices."""

from contextlib import suppress
from functools import partial

from engine.moves.arguments import rule_named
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


def label_of(state: State, actor: Character, move: Move) -> str:
    """The label of the choice that does the same as this move, or nothing."""
    for choice in offered_to(state, actor):
        if choice.move and choice.move.name == move.name:
            in_full = partial(rule_named(state, move.name).in_full, state, actor)
            with suppress(Refusal):
                if choice.move == move or in_full(choice.move) == in_full(move):
                    return choice.label
    return ""


def no_such_choice(state: State, actor: Character) -> Refusal:
    labels = "; ".join(each.label for each in offered_to(state, actor))
    return Refusal(f"Here {actor.name} can only choose: {labels}.")


def read_chosen(state: State, actor: Character, text: str) -> tuple[Move | None, str]:
    """Returns an action's move, and the label of its choice if it is one. Either may be typed."""
    choices = offered_to(state, actor)
    for choice in choices:
        if name_key(choice.label).rstrip(".!") == name_key(text).rstrip(".!"):
            return choice.move, choice.label
    move = read_move(state, actor, text)
    label = label_of(state, actor, move) if move else ""
    if not label and is_held_to_choices(state, actor) and not (move and move.name == Pass.name):
        raise no_such_choice(state, actor)
    return move, label
