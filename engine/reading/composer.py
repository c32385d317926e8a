"""The moves on offer, and how a typed action was understood, from one player's view."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice, product
from typing import Any

from msgspec import Struct

from engine.mechanics.tables import odds_on
from engine.moves.arguments import (
    aimed,
    candidates,
    require_able,
    require_possible,
    require_turn_possible,
    rule_named,
    target_parameter,
)
from engine.moves.entry_move import EntryMove
from engine.moves.everywhere import Pass
from engine.moves.own import moves_in
from engine.moves.rule import MoveRule, Parameter
from engine.moves.walk import Walk
from engine.reading.choices import is_held_to_choices, read_chosen
from engine.reading.move_reader import FALLBACK
from engine.reading.move_writing import write_move
from engine.reading.unknown_targets import require_known_targets, why_not_as_meant
from engine.reading.walks import in_their_places, require_walks_possible
from engine.refusal import Refusal
from engine.ruleset.lookup import ruleset_named
from engine.world.character import Character
from engine.world.move import Argument, Move
from engine.world.permissions import controlled
from engine.world.state import State
from engine.world.viewer_filter import seen_by

MAX_TRIED = 300
MAX_LISTED_NUMBERS = 12


class Understanding(Struct, frozen=True):
    """`text` follows "understood as". With a `refusal`, posting would be refused in those words."""

    text: str
    move: Move | None = None
    odds: Fraction | None = None
    warnings: tuple[str, ...] = ()
    refusal: str = ""


class Choice(Struct, frozen=True):
    """`label` can go to `move_text` as it is. The odds take the other parameters at their first choice."""

    value: Argument
    label: str
    odds: Fraction | None = None
    warnings: tuple[str, ...] = ()


class Field(Struct, frozen=True):
    parameter: Parameter
    choices: tuple[Choice, ...] = ()


class Offer(Struct, frozen=True):
    name: str
    help: str
    fields: tuple[Field, ...]
    odds: Fraction | None = None


def read_action(state: State, by: int | None, character: int, text: str) -> Move | None:
    """The move in a posted action, or None for free text. Refuses what cannot be done."""
    controlled(state, by, character)
    view = seen_by(state.viewer(by), state)
    actor = view.characters[character]
    move, choice = read_chosen(view, actor, text)
    if not choice:
        require_known_targets(view, actor, text, move)
    # A late action is for a turn whose starting state nobody knows yet, so it is judged when it runs.
    if (move is None or move.name != Pass.name) and not state.is_late(character):
        require_able(actor)
        if move:
            require_turn_possible(view, actor, move)
            require_walks_possible(view, actor, move)
    return move


def understand(state: State, by: int | None, character: int, text: str) -> Understanding:
    controlled(state, by, character)
    try:
        move = read_action(state, by, character, text)
    except Refusal as refusal:
        return Understanding("nothing that can be done now", refusal=str(refusal))
    view = seen_by(state.viewer(by), state)
    actor = view.characters[character]
    if move is None and (label := read_chosen(view, actor, text)[1]):
        return Understanding(label)
    hints = tuple(filter(None, [why_not_as_meant(view, actor, text, move)]))
    if move is None:
        ruleset, table = ruleset_named(state.ruleset), view.own.action_table
        if table:
            odds = odds_on(table, actor, ruleset.standing_modifiers(actor))
        else:
            odds = ruleset.free_text_odds(view, actor)
        return Understanding("free text, for the GM to rule on", odds=odds, warnings=hints)
    forecast = forecast_turn(view, actor, move)
    odds, warnings = forecast or (None, ("As things stand, this could not be done.",))
    return Understanding(write_move(view, move), move, odds, (*hints, *warnings))


def misreading(state: State, by: int | None, character: int, text: str) -> str:
    """For an action that looks like a move, but will not run as it reads: a sentence on why. Or nothing."""
    view = seen_by(state.viewer(by), state)
    actor = view.characters.get(character) or state.characters[character]
    try:
        move, choice = read_chosen(view, actor, text)
    except Refusal:
        return ""
    return "" if choice else why_not_as_meant(view, actor, text, move)


def available_moves(state: State, by: int | None, character: int) -> list[Offer]:
    """The moves that can be made now, each with only the choices that would be accepted."""
    controlled(state, by, character)
    view = seen_by(state.viewer(by), state)
    actor = view.characters[character]
    can_pick = not (actor.stopped_by or is_held_to_choices(view, actor))
    rules = [rule for rule in moves_in(view, actor) if rule.name == Pass.name or can_pick]
    return [offer for rule in rules if (offer := _offer(view, actor, rule))]


def forecast_turn(
    view: State, actor: Character, move: Move
) -> tuple[Fraction | None, tuple[str, ...]] | None:
    """The odds of the first of a turn's moves that has any, and the warnings of them all."""
    found: list[tuple[Fraction | None, tuple[str, ...]] | None] = []
    for state, sheet, each in in_their_places(view, actor, move):
        forecast = _forecast(state, sheet, aimed(state, sheet, each))
        if forecast is None and found and (sheet.at != actor.at or each.name == Walk.name):
            forecast = None, (f"As things stand, “{write_move(state, each)}” could not then be done.",)
        found.append(forecast)
    known = [each for each in found if each]
    odds = next((chance for chance, _ in known if chance is not None), None)
    return (odds, tuple(line for _, lines in known for line in lines)) if found[0] else None


def _forecast(view: State, actor: Character, move: Move) -> tuple[Fraction | None, tuple[str, ...]] | None:
    try:
        require_possible(view, actor, move)
    except Refusal:
        return None
    rule = rule_named(view, move.name)
    return rule.odds(view, actor, move), tuple(rule.warnings(view, actor, move))


def _values(view: State, actor: Character, rule: MoveRule, parameter: Parameter) -> dict[Argument, str]:
    low, high = parameter.bounds
    if (offered := rule.offered(view, actor, parameter)) is not None:
        names = candidates(view, actor, parameter)
        return {each: names.get(each, str(each)) for each in offered}
    if parameter.kind == "phrase":
        return {}
    if parameter.kind == "number":
        return {
            each: str(each) for each in (range(low, high + 1) if high - low < MAX_LISTED_NUMBERS else [low])
        }
    if parameter.kind == "character":
        return {each.id: each.name for each in view.cast() if not rule.is_gone(view, actor, each)}
    return {True: parameter.name} if parameter.kind == "flag" else candidates(view, actor, parameter)


def _offer(view: State, actor: Character, rule: MoveRule) -> Offer | None:
    values = {each.name: _values(view, actor, rule, each) for each in rule.parameters}
    aim = target_parameter(rule) if isinstance(rule, EntryMove) else None
    needed = [each.name for each in rule.parameters if each.is_needed or each is aim]
    tries = (dict(zip(needed, each, strict=True)) for each in product(*(values[name] for name in needed)))
    first = next(
        (each for each in islice(tries, MAX_TRIED) if _forecast(view, actor, Move(rule.name, each))), None
    )
    if first is None:
        return None

    def choices(parameter: Parameter) -> Iterator[Choice]:
        wide = parameter.kind == "number" and parameter.bounds[1] - parameter.bounds[0] >= MAX_LISTED_NUMBERS
        if wide and rule.offered(view, actor, parameter) is None:
            return
        for value, label in values[parameter.name].items():
            if forecast := _forecast(view, actor, Move(rule.name, {**first, parameter.name: value})):
                yield Choice(value, label, *forecast)

    shown = [e for e in rule.parameters if values[e.name] or not (e.kind == "number" or e.role == "spare")]
    # An entry's further targets all have the same choices, and an area has nineteen.
    spares = [each for each in shown if aim and each.role == "spare"]
    others = tuple(choices(spares[0])) if spares else ()
    fields = [Field(each, others if each in spares else tuple(choices(each))) for each in shown]
    if target := target_parameter(rule):
        fallback = Parameter(FALLBACK, "character", "If the target is gone", required=False)
        fields.append(Field(fallback, tuple(choices(target))))
    return Offer(rule.name, rule.help, tuple(fields), rule.odds(view, actor, Move(rule.name, first)))


def move_schema(rule: MoveRule) -> dict[str, Any]:
    """The JSON schema of the arguments that `move_text` takes for this move."""

    def shape(parameter: Parameter) -> dict[str, Any]:
        match parameter.kind:
            case "number":
                return {"type": "integer", "minimum": parameter.bounds[0], "maximum": parameter.bounds[1]}
            case "flag":
                return {"type": "boolean"}
            case "choice":
                return {"type": "string", "enum": list(parameter.choices)}
            case "character" | "room":
                return {"oneOf": [{"type": "integer"}, {"type": "string"}]}
            case _:
                return {"type": "string"}

    parameters = list(rule.parameters)
    if target_parameter(rule):
        parameters.append(Parameter(FALLBACK, "character", "If the target is gone", required=False))
    return {
        "title": rule.name,
        "description": rule.help,
        "type": "object",
        "properties": {each.name: {"description": each.help, **shape(each)} for each in parameters},
        "required": [each.name for each in parameters if each.is_needed],
        "additionalProperties": False,
    }
