"""Writes a move out: as it is typed, and as a turn's post tells it."""

from collections.abc import Mapping

from engine.moves.arguments import rule_named, target_parameter
from engine.moves.rule import Parameter
from engine.names import did_you_mean, name_key
from engine.reading.move_reader import (
    FALLBACK,
    WHOLE_NUMBER,
    has_numbered_ones,
)
from engine.refusal import Refusal
from engine.world.audience import covers
from engine.world.move import Move
from engine.world.state import State


def write_move(state: State, move: Move) -> str:
    """The typed form, without any free text that it was typed with."""
    fallback = {} if move.fallback is None else {FALLBACK: move.fallback}
    first = move_text(state, move.name, {**move.arguments, **fallback})
    return "; ".join([first, *(write_move(state, each) for each in move.then)])


def tell_move(state: State, move: Move) -> str:
    """As a turn's post gives it: in the move's own words if it has some, or else as it is typed."""
    rule = rule_named(state, move.name)
    given = {each.name: each for each in rule.parameters if move.arguments.get(each.name, False) is not False}
    said = {name: _written(state, each, move.arguments[name]) for name, each in given.items()}
    if move.then or not (words := rule.told(said)):
        return write_move(state, move)
    rest = (
        given[name].word or name if given[name].kind == "flag" else f"{given[name].word} {value}".strip()
        for name, value in said.items()
    )
    return words + (f" ({', '.join(rest)})" if said else "")


def move_text(state: State, name: str, arguments: Mapping[str, object]) -> str:
    """What to type for a move given by a form or the API. A character or room is an id or a name."""
    rule = rule_named(state, name_key(name))
    parameters = list(rule.parameters)
    if target_parameter(rule):
        parameters.append(Parameter(FALLBACK, "character", required=False, word="or"))
    for unknown in arguments.keys() - {each.name for each in parameters}:
        hint = did_you_mean(unknown, (each.name for each in parameters))
        raise Refusal(f"The move {rule.called} takes no “{unknown}”.{hint}")
    words = [rule.called]
    for parameter in sorted(parameters, key=lambda each: each.kind == "text"):
        value = arguments.get(parameter.name)
        if value is None or value is False or value == "":
            if parameter.is_needed:
                raise Refusal(f"The move {rule.called} needs its {parameter.name}.")
        elif parameter.kind == "flag":
            words.append(parameter.word or parameter.name)
        elif parameter.kind == "number" and not parameter.word and _is_first_of_a_kind(state, words[-1]):
            words += [parameter.name, _written(state, parameter, value)]
        else:
            words += [parameter.word, _written(state, parameter, value)]
    return " ".join(filter(None, words))


def _is_first_of_a_kind(state: State, name: str) -> bool:
    """A bare number after such a name would be read as part of it. Those out of sight do not count."""
    first = next((each for each in state.cast() if name_key(each.name) == name_key(name)), None)
    beside = (each for each in state.cast() if first and covers(each.audience, first.audience))
    return has_numbered_ones(name_key(name), (name_key(each.name) for each in beside))


def _written(state: State, parameter: Parameter, value: object) -> str:
    if parameter.kind == "character" and isinstance(value, int):
        return state.characters[value].name if value in state.characters else "someone"
    if parameter.kind == "room" and isinstance(value, int):
        return state.rooms[value].name if value in state.rooms else "somewhere"
    if parameter.kind == "number" and not WHOLE_NUMBER.fullmatch(str(value)):
        raise Refusal(f"The {parameter.name} must be a whole number.")
    if parameter.name == "square":
        return str(value).upper()
    return str(value).replace("_", " ") if parameter.kind == "stat" else str(value)
