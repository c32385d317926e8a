"""One spelling for each move, and its plain English."""

import re

from engine.moves.arguments import candidates, rule_named
from engine.moves.entry_move import EntryMove
from engine.moves.rule import MoveRule, Parameter
from engine.reading.prose.lexicon import group, with_wider
from engine.reading.prose.words import name_words
from engine.world.character import Character
from engine.world.move import Argument, Move
from engine.world.state import State


def plainest(state: State, actor: Character, move: Move) -> Move:
    """Without its defaults. Characters and entries stay, since a rule may pick others when it runs."""
    move = rule_named(state, move.name).in_full(state, actor, move)
    rule = rule_named(state, move.name)
    phrases = {each.name for each in rule.parameters if each.kind == "phrase"} & move.arguments.keys()
    move = move.given(**{name: str(move.arguments[name]).removeprefix("and ") for name in phrases})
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
    things = with_wider(sense for each in name_words(entry.name) for sense in each.senses & group("things"))
    if entry.kind == "item" and rule.use.aim == "foe" and "weapon" in things:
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
