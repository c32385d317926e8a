"""Unrolled acts that go with the round's move: a drink, a load, a weapon, a lasting pace, a power let go."""

from engine.moves.rule import MoveRule, Parameter
from engine.names import matching, name_key
from engine.refusal import Refusal
from engine.rulesets.forge import drink, exertion, gear, sustaining
from engine.rulesets.forge.asks import Ask, FreeActs, modifiers_in, read_modifiers
from engine.rulesets.forge.gear import Weapon
from engine.rulesets.forge.standing import USING, in_use
from engine.turn import Turn
from engine.world.character import Character
from engine.world.move import Move
from engine.world.state import State

ALSO = Parameter("also", "phrase", "And for free, like “draw Tanto” or “drink 1”", False)


class UnrolledMove(MoveRule):
    """A move that is itself such an act, and may bring others."""

    def vet(self, state: State, actor: Character, move: Move) -> None:
        vet(state, actor, modifiers_in(move).free)

    def reads(self, state: State, parameter: Parameter, text: str) -> bool:
        ask = read_modifiers(text)
        return ask is not None and ask == Ask(free=ask.free) and names_a_thing(state, ask.free)


def names_a_thing(state: State, acts: FreeActs) -> bool:
    """Whether what is drawn or put away is something that anyone has, and so is not prose."""
    things = {item: gear.short_name(item) for each in state.cast() for item in each.items}
    return all(each in (None, gear.FIST) or matching(str(each), things) for each in (acts.draws, acts.stows))


def drawn(state: State, actor: Character, typed: str) -> Weapon:
    weapons = gear.weapons(state, actor)
    found = matching(typed, {name: gear.short_name(name) for name in weapons})
    if len(found) > 1:
        raise Refusal(f"That could be {' or '.join(map(gear.short_name, found[:5]))}. Say which.")
    if not found:
        raise Refusal(f"{actor.name} has no such weapon to draw just now.")
    return weapons[found[0]]


def vet(state: State, actor: Character, acts: FreeActs) -> None:
    for entry in in_use(state, actor):
        if name_key(entry.name) in acts.stops:
            sustaining.require_breakable(entry)
    if acts.draws:
        drawn(state, actor, acts.draws)
    if acts.drinks > drink.MOST:
        raise Refusal(f"Nobody has more than {drink.MOST} drinks at once.")


def perform(turn: Turn, actor: Character, acts: FreeActs) -> None:
    for power in acts.stops:
        turn.lift(actor, USING + power)
    if acts.pace:
        exertion.keep_pace(turn, actor, acts.pace)
    if acts.draws:
        draw(turn, actor, drawn(turn.state, turn.sheet(actor), acts.draws))
    for burden, weight, unit in acts.burdens:
        turn.lift(actor, exertion.HIDING)
        exertion.bear(turn, actor, burden, weight, unit)
        turn.narrate(f"{actor.name}'s {burden} is {weight} {unit}.", actor)
    if acts.drinks:
        drink.swallow(turn, actor, acts.drinks)


def draw(turn: Turn, actor: Character, weapon: Weapon | None) -> None:
    before = gear.ready(turn.state, turn.sheet(actor))
    gear.take_up(turn, actor, weapon)
    if weapon and weapon.is_held:
        turn.narrate(f"{actor.name} has the {weapon} in hand.", actor)
    elif before.is_held:
        turn.narrate(f"{actor.name} puts the {gear.short_name(before.name)} away.", actor)
