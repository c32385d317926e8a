"""The moves that change what is in the hand."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.moves.rule import Parameter
from engine.refusal import Refusal
from engine.rulesets.forge import free_acts, gear
from engine.rulesets.forge.fighting import WEAPON, to_hand, weapon_named
from engine.rulesets.forge.gear import Weapon
from engine.turn import Turn
from engine.world.character import Character
from engine.world.move import Argument, Move
from engine.world.state import State

_WHICH = replace(WEAPON, help="Which", shown="the {}")


class Draw(free_acts.UnrolledMove):
    name = "draw"
    help = "Take a weapon in hand, which decides how you defend. An attack draws its own weapon for free."
    parameters = (_WHICH, free_acts.ALSO)

    def vet(self, state: State, actor: Character, move: Move) -> None:
        super().vet(state, actor, move)
        if _drawn(state, actor, move) is None:
            raise Refusal(f"{actor.name} has no weapon to draw.")

    def perform(self, turn: Turn, actor: Character, move: Move) -> None:
        weapon = _drawn(turn.state, actor, move)
        turn.succeed(actor)
        free_acts.draw(turn, actor, weapon)

    def in_full(self, state: State, actor: Character, move: Move) -> Move:
        weapon = _drawn(state, actor, move)
        return Move(move.name, {**move.arguments, WEAPON.name: weapon.name}) if weapon else move

    def offered(self, state: State, actor: Character, parameter: Parameter) -> Sequence[Argument] | None:
        return to_hand(state, actor, parameter)


class Sheathe(free_acts.UnrolledMove):
    name = "sheathe"
    help = "Put away what is in your hand. You then defend with Unarmed."
    aliases = ("sheath", "holster", "put away")
    shown = "Put away"
    parameters = (_WHICH, free_acts.ALSO)

    def vet(self, state: State, actor: Character, move: Move) -> None:
        super().vet(state, actor, move)
        held = gear.ready(state, actor)
        if not held.is_held:
            raise Refusal(f"{actor.name} has no weapon in hand to put away.")
        if move.arguments.get(WEAPON.name, held.name) != held.name:
            raise Refusal(f"What {actor.name} has in hand is the {gear.short_name(held.name)}.")

    def perform(self, turn: Turn, actor: Character, move: Move) -> None:
        turn.succeed(actor)
        free_acts.draw(turn, actor, None)

    def in_full(self, state: State, actor: Character, move: Move) -> Move:
        held = gear.ready(state, actor)
        return Move(move.name, {WEAPON.name: held.name, **move.arguments}) if held.is_held else move

    def offered(self, state: State, actor: Character, parameter: Parameter) -> Sequence[Argument] | None:
        held = gear.ready(state, actor)
        return ([held.name] if held.is_held else []) if parameter is _WHICH else None


def _drawn(state: State, actor: Character, move: Move) -> Weapon | None:
    """The one that is named, or else the one in hand, or else the first that is carried."""
    if WEAPON.name in move.arguments:
        return weapon_named(state, actor, move)
    at_hand = (gear.ready(state, actor), *gear.weapons(state, actor).values())
    return next((each for each in at_hand if each.is_held), None)
