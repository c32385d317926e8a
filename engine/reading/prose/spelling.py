"""One spelling for each move, and its plain English."""

import re

from engine.moves.arguments import candidates, rule_named
from engine.moves.entry_move import EntryMove
from engine.moves.rule import MoveRule, Parameter
from engine.reading.moves import read_move, write_move
from engine.reading.prose.evidence.deeds import is_weapon
from engine.world.character import Character
from engine.world.move import Argument, Move
from engine.world.state import State

_FILLING = re.compile(r"^(?:(?:and|in|at|the|a|aim|aiming|while) )+|(?: (?:and|with))+$")


def plainest(state: State, actor: Character, move: Move) -> Move:
    """Without its defaults. Characters and entries stay, since a rule may pick others when it runs."""
    move = _without_filling(state, actor, move)
    move = rule_named(state, move.name).in_full(state, actor, move)
    rule = rule_named(state, move.name)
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


def _without_filling(state: State, actor: Character, move: Move) -> Move:
    """A phrase keeps the words that it was typed with, and “in the leg” is “leg”."""
    parameters = rule_named(state, move.name).parameters
    phrases = {each.name for each in parameters if each.kind == "phrase"} & move.arguments.keys()
    trimmed = {name: _FILLING.sub("", str(move.arguments[name])) for name in phrases}
    if all(move.arguments[name] == each for name, each in trimmed.items()):
        return move
    return read_move(state, actor, write_move(state, move.given(**trimmed))) or move


def in_plain_words(state: State, actor: Character, move: Move) -> str:
    """Such as “Shoot Raider 2 with the N13 Assault Rifle, on automatic”."""
    rule = rule_named(state, move.name)
    full = rule.in_full(state, actor, move).arguments
    said = {
        each: full[each.name]
        for each in rule.parameters
        if each.name in move.arguments or (each.kind == "item" and each.name in full)
    }
    main = [
        each
        for each in said
        if each.is_needed
        or each.word == "and"
        or (
            each.role == "target"
            and each.kind in ("character", "item", "entry", "room")
            and each.word != "using"
        )
    ]
    parts = {each: _part(state, actor, each, value) for each, value in said.items()}
    opening = _opening(rule, [parts[each] for each in main])
    fallback = [] if move.fallback is None else [f"or else {state.characters[move.fallback].name}"]
    return ", ".join([opening, *(parts[each] for each in said if each not in main), *fallback])


def _opening(rule: MoveRule, parts: list[str]) -> str:
    if not isinstance(rule, EntryMove):
        return " ".join([rule.shown or rule.name.capitalize(), *parts])
    entry, whom = rule.entry, " ".join(parts)
    if entry.kind == "item" and is_weapon(entry):
        return f"Attack {whom} with the {entry.name}"
    verb = {"spell": "Cast ", "item": "Use the ", "move": ""}.get(entry.kind, "Use ")
    return f"{verb}{entry.name}" + (f"{' on' if verb else ':'} {whom}" if whom else "")


def _part(state: State, actor: Character, parameter: Parameter, value: Argument) -> str:
    name = candidates(state, actor, parameter).get(value, str(value))
    if parameter.kind == "item" or (
        parameter.kind == "entry" and name in actor.items and parameter.word == "with"
    ):
        name = re.sub(r' "[^"]*"| \(.*\)$', "", name)
        name = name if parameter.shown else f"the {name}"
    elif parameter.kind == "stat" or (parameter.is_needed and parameter.kind in ("choice", "phrase")):
        name = name.upper() if len(name) < 4 else name.capitalize()
    elif parameter.kind == "flag":
        name = parameter.name
    if parameter.shown:
        return parameter.shown.format(name)
    return name if parameter.kind == "flag" else f"{parameter.word} {name}".strip()
