"""Asks the ruleset for its words. Whatever tells of the past reads them from the state instead."""

from engine.play.story.stored_phrases import key_of, present_phrases
from engine.reading.move_writing import tell_move, write_move
from engine.refusal import Refusal
from engine.ruleset.lookup import ruleset_named
from engine.world.character import Character
from engine.world.move import Move
from engine.world.state import State
from engine.world.wording import Derived, Wording


def present_wording(state: State) -> Wording:
    rules = ruleset_named(state.ruleset)
    story = key_of(present_phrases(state))
    return Wording(rules.status_heading, rules.long_sheet, rules.money_label, rules.whisper_label, story)


def present_derived(state: State, character: Character) -> Derived:
    if character.health is not None:
        return Derived({"health": character.health} if character.health else {})
    rules = ruleset_named(state.ruleset)
    return Derived(dict(rules.stance(state, character)), dict(rules.figures(state, character)))


def move_in_words(state: State, move: Move | None, *, as_typed: bool = False) -> str:
    try:
        return (write_move if as_typed else tell_move)(state, move) if move else ""
    except Refusal:
        # The ruleset has changed or dropped the move since it was declared.
        return move.name if move else ""


def wording_of(state: State) -> Wording:
    """A log from before wording was noted has only today's ruleset to go by."""
    return state.wording or present_wording(state)


def derived_of(state: State, character: Character, *, as_published: bool) -> Derived:
    is_noted = as_published and state.wording and character.health is None
    return character.derived if is_noted else present_derived(state, character)
