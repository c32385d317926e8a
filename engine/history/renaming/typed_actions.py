"""Reads an action that was typed before a name in it was changed."""

from contextlib import suppress

from engine.reading.move_writing import write_move
from engine.reading.moves import read_move
from engine.refusal import Refusal
from engine.world.action import Action
from engine.world.move import Move
from engine.world.state import State
from engine.world.viewer_filter import seen_by


def move_of(state: State, character: int, text: str) -> Move | None:
    """Reads an action's move. Returns None for free text, and for words that name something not there."""
    sheet = state.characters[character]
    try:
        return read_move(
            state if sheet.member is None else seen_by(state.viewer(sheet.member), state), sheet, text
        )
    except Refusal:
        return None


def words_for(state: State, action: Action, typed: str) -> str:
    """Returns the typed words, or the action's move written afresh if only that still reads as the move."""
    if action.move and move_of(state, action.character, typed) is None:
        with suppress(Refusal, LookupError):
            words = write_move(state, action.move)
            if move_of(state, action.character, words) == action.move:
                return words
    return typed
