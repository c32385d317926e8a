"""One spelling for each move, so that readings which do the same thing are equal."""

import re

from engine.moves.arguments import rule_named
from engine.moves.entry_move import ALL_TARGETS, EntryMove
from engine.moves.rule import MoveRule
from engine.reading.move_writing import write_move
from engine.reading.moves import read_move
from engine.world.character import Character
from engine.world.move import Move
from engine.world.state import State

_FILLING = re.compile(r"^(?:(?:and|in|at|the|a|aim|aiming|while) )+|(?: (?:and|with))+$")


def plainest(state: State, actor: Character, move: Move) -> Move:
    """Without its defaults. Characters and entries stay, since a rule may pick others when it runs."""
    if move.then:
        first, *then = (plainest(state, actor, each) for each in move.in_order)
        return Move(first.name, first.arguments, first.fallback, tuple(then))
    move = _without_filling(state, actor, move)
    move = rule_named(state, move.name).in_full(state, actor, move)
    rule = rule_named(state, move.name)
    move = _in_one_order(rule, move)
    arguments = move.arguments
    for parameter in rule.parameters:
        if (
            parameter.name in arguments
            and not parameter.is_needed
            and parameter.kind not in ("character", "entry")
        ):
            rest = {name: value for name, value in arguments.items() if name != parameter.name}
            if rule.in_full(state, actor, Move(move.name, rest, move.fallback)) == move:
                arguments = rest
    return Move(move.name, arguments, move.fallback)


def _in_one_order(rule: MoveRule, move: Move) -> Move:
    """Targets who all get the same are in the cast's order. Blows go to each in turn, so theirs is kept."""
    if not isinstance(rule, EntryMove) or rule.strikes_again or move.fallback is not None:
        return move
    named = sorted({move.number(each) for each in ALL_TARGETS if each in move.arguments})
    rest = {name: value for name, value in move.arguments.items() if name not in ALL_TARGETS}
    return Move(move.name, dict(zip(ALL_TARGETS, named, strict=False)) | rest)


def _without_filling(state: State, actor: Character, move: Move) -> Move:
    """A phrase keeps the words that it was typed with, and “in the leg” is “leg”."""
    parameters = rule_named(state, move.name).parameters
    phrases = {each.name for each in parameters if each.kind == "phrase"} & move.arguments.keys()
    trimmed = {name: _FILLING.sub("", str(move.arguments[name])) for name in phrases}
    if all(move.arguments[name] == each for name, each in trimmed.items()):
        return move
    return read_move(state, actor, write_move(state, move.given(**trimmed))) or move
