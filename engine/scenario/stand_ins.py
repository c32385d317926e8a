"""Plays the party's part when nobody does: in a trial, or when an adventure is played through."""

import re
from collections.abc import Mapping

from engine.effects.creatures import FIGHT
from engine.moves.arguments import aimed, require_possible
from engine.moves.everywhere import Pass
from engine.moves.tactics import tactic_named
from engine.names import name_key
from engine.reading.choices import offered_to
from engine.reading.move_writing import write_move
from engine.reading.moves import read_move
from engine.refusal import Refusal, is_allowed
from engine.ruleset.lookup import ruleset_named
from engine.world.action import Action
from engine.world.character import Character
from engine.world.move import Move
from engine.world.state import State

FOE = "foe"
_FOE = re.compile(rf"\b{FOE}\b", re.I)


def stand_in_actions(state: State, orders: Mapping[int, str], *, chooses: bool = True) -> list[Action]:
    """Returns each one's action: their order, or the first choice if it `chooses`, or the usual tactic."""
    usual = "" if chooses else party_tactic(state)
    return [
        _action(state, each, orders.get(each.id) or usual) for each in state.party() if not each.stopped_by
    ]


def party_tactic(state: State) -> str:
    """What the party does with no orders: the ruleset's tactic for it, or else `fight`."""
    return ruleset_named(state.ruleset).party_tactic or FIGHT


def read_order(state: State, actor: Character, order: str, foe: Character | None) -> Move | None:
    """Reads an order, which is a tactic's name or a move in which the word “foe” stands for `foe`."""
    if tactic := tactic_named(state, actor, name_key(order)):
        return tactic.choose(state, actor)
    if foe is None and _FOE.search(order):
        return None
    if move := read_move(state, actor, _FOE.sub(lambda _: foe.name if foe else "", order)):
        return move
    raise Refusal(f"“{order[:80]}” is neither a move nor a tactic that {actor.name} could follow.")


def _action(state: State, actor: Character, order: str) -> Action:
    for choice in () if order else offered_to(state, actor):
        if choice.move is None or _is_possible(state, actor, choice.move):
            return Action(actor.id, choice.label, move=choice.move, choice=choice.label)
    order = order or party_tactic(state)
    foes = (each for each in state.cast() if each.is_npc and not (each.is_down or each.is_unseen))
    near = next((each for each in foes if (each.room, each.scene) == (actor.room, actor.scene)), None)
    try:
        move = read_order(state, actor, order, near) if order else None
    except Refusal:
        move = None
    if move is None or move.name == Pass.name:
        return Action(actor.id, passed=True)
    label = next((each.label for each in offered_to(state, actor) if each.move == move), "")
    return Action(actor.id, write_move(state, move), move=move, choice=label)


def _is_possible(state: State, actor: Character, move: Move) -> bool:
    return is_allowed(lambda: require_possible(state, actor, aimed(state, actor, move)))
