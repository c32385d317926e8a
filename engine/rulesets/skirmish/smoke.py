"""Smoke: cover for a few turns, at a price in Stamina."""

from engine.rulesets.skirmish.conditions import IN_SMOKE
from engine.rulesets.skirmish.goods import GAS_MASK
from engine.rulesets.skirmish.pools import STAMINA
from engine.turn import Turn
from engine.world.character import Character

_TURNS_LEFT = "smoke turns left"


def shroud(turn: Turn, character: Character) -> None:
    turn.mark(character, _TURNS_LEFT, turn.options["smoke_turns"])
    if not turn.sheet(character).has(IN_SMOKE):
        turn.apply(character, IN_SMOKE)


def breathe(turn: Turn, character: Character) -> None:
    """The turn in which it is thrown is its first. Smoke that the GM made lasts as long as they say."""
    left = int(character.marks.get(_TURNS_LEFT, 0)) if character.has(IN_SMOKE) else 0
    if character.has(IN_SMOKE) and GAS_MASK not in character.items and not character.is_out:
        turn.change(character, STAMINA, -1)
    turn.mark(character, _TURNS_LEFT, left - 1 if left > 1 else None)
    if left == 1:
        turn.lift(character, IN_SMOKE)
