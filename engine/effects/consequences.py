"""Carries out a consequence, by handing it to its verb."""

from engine import consequence as c
from engine.effects.phrase import Phrase, for_each
from engine.effects.play import NOBODY, RULING, Play
from engine.effects.rules import HasEffects
from engine.effects.running import perform
from engine.plugins import plugin_named
from engine.refusal import Refusal
from engine.turn import Turn
from engine.world.character import Character
from engine.world.state import State


def carry_out(turn: Turn, consequence: c.Consequence) -> None:
    if not isinstance(consequence, c.Perform):
        phrase_of(turn.state, consequence).carry_out(turn, consequence)
    elif consequence.who == c.SELF and turn.subject is None:
        _perform(turn, None, consequence.effect)
    else:
        for_each(turn, consequence.who, lambda character: _perform(turn, character, consequence.effect))


def phrase_of(state: State, consequence: c.Consequence) -> Phrase:
    ruleset = plugin_named(state.ruleset, HasEffects)
    if isinstance(consequence, c.OwnOnSheet | c.OwnOnWorld):
        verb = ruleset.verbs.get(consequence.name)
    else:
        verb = ruleset.verbs_by_kind.get(type(consequence))
    if not isinstance(verb, Phrase):
        raise Refusal(f"These rules have no consequence “{getattr(consequence, 'name', '')}”.")
    return verb


def _perform(turn: Turn, character: Character | None, effect: c.Effect) -> None:
    is_the_gms = turn.cause.override
    with turn.marked(override=is_the_gms), turn.as_ruling(is_the_gms):
        perform(Play(turn, RULING, turn.subject or NOBODY), character, effect)
