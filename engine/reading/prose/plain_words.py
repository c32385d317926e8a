"""A move in plain English, as a player is offered it."""

import re

from engine.english import capitalised
from engine.moves.arguments import candidates, rule_named
from engine.moves.entry_move import EntryMove
from engine.moves.own import moves_in
from engine.moves.rule import MoveRule, Parameter
from engine.reading.prose.evidence.deeds import is_weapon
from engine.reading.prose.text.lexicon import group
from engine.reading.prose.text.words import senses_of
from engine.world.character import Character
from engine.world.move import Argument, Move
from engine.world.state import State

# A nickname in quotation marks, or figures in brackets.
_TRIMMINGS = re.compile(r' "[^"]*"| \(.*\)$')


def in_plain_words(state: State, actor: Character, move: Move) -> str:
    """Such as “Shoot Raider 2 with the N13 Assault Rifle, on automatic”."""
    rule = rule_named(state, move.name)
    full = rule.in_full(state, actor, move).arguments
    main: list[str] = []
    rest: list[str] = []
    for parameter in rule.parameters:
        # A weapon or a unit is named even when it is the usual one.
        if parameter.name in move.arguments or (parameter.name in full and _goes_unsaid(parameter)):
            part = _part(state, actor, parameter, full[parameter.name])
            (main if _is_main(parameter) else rest).append(part)
    if move.fallback is not None:
        rest.append(f"or else {state.characters[move.fallback].name}")
    listed = [place for place, each in enumerate(main) if each.startswith("and ")]
    for place in listed[:-1]:
        main[place - 1] += ","
        main[place] = main[place].removeprefix("and ")
    return ", ".join([_opening(rule, " ".join(main)), *rest])


def _goes_unsaid(parameter: Parameter) -> bool:
    return parameter.kind == "item" or parameter.name == "unit"


def _is_main(parameter: Parameter) -> bool:
    """Whether it says whom or with what, and not how."""
    if parameter.kind == "character":
        return parameter.role == "target" or parameter.word == "and"
    is_a_thing = parameter.kind == "room" or parameter.word == "with" or _goes_unsaid(parameter)
    return parameter.is_needed or is_a_thing


def _opening(rule: MoveRule, main: str) -> str:
    if not isinstance(rule, EntryMove):
        return f"{rule.shown or rule.name.capitalize()} {main}".strip()
    entry = rule.entry
    if entry.kind == "item" and is_weapon(entry):
        return f"Attack {main} with the {entry.called}"
    verb = {"spell": "Cast ", "item": "Use the ", "move": ""}.get(entry.kind, "Use ")
    is_a_verb = not verb and senses_of(rule.name) & group("acts")
    return f"{verb}{entry.called}" + (f"{' ' if is_a_verb else ' on '}{main}" if main else "")


def _part(state: State, actor: Character, parameter: Parameter, value: Argument) -> str:
    name = parameter.name if value is True else candidates(state, actor, parameter).get(value, str(value))
    if name in actor.items and (parameter.kind == "item" or parameter.word == "with"):
        name = ("" if parameter.shown else "the ") + _TRIMMINGS.sub("", name)
    elif parameter.is_needed and parameter.kind in ("stat", "choice", "phrase"):
        name = name.upper() if len(name) < 4 else capitalised(name)
    elif parameter.kind == "phrase" and any(name.startswith(each.name) for each in moves_in(state)):
        name = f"and {name}"
    lead = "" if parameter.kind == "flag" else parameter.word
    return parameter.shown.format(name) if parameter.shown else f"{lead} {name}".strip()
