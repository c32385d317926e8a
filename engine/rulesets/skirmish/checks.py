"""Rolling 3d6 with a stat or skill: against a weapon's number, or as a plain check."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from engine.dice.outcome import Modifier
from engine.events.turn import Target
from engine.moves.rule import MoveRule, Parameter, chance
from engine.rulesets.skirmish import house_rules as house
from engine.rulesets.skirmish.conditions import DAZED
from engine.rulesets.skirmish.goods import SIZES, Armour, carried, weapons
from engine.turn import Turn
from engine.world.character import Character
from engine.world.move import Move
from engine.world.state import State

DICE = "3d6"
USUAL = Target(11)
SCENE_TARGET = "target"
WORST_STEALTH = -2


def label(stat: str) -> str:
    return "CQC" if stat == "cqc" else stat.replace("_", " ").title()


def beat(number: int, *penalties: Modifier) -> Target:
    """A number printed on a weapon must be exceeded."""
    return Target(number + sum(each.amount for each in penalties), "over", penalties)


def scene_target(state: State, character: Character) -> Target:
    scene = state.scenes.get(character.scene)
    return Target(int(scene.values.get(SCENE_TARGET, USUAL.number))) if scene else USUAL


def skill(character: Character, stat: str) -> tuple[Modifier, ...]:
    value = character.stats[stat]
    if stat != "stealth":
        return (Modifier(label(stat), value),)
    armoured = any(piece.body for piece in carried(character, Armour))
    laden = any(SIZES.index(each.size) >= SIZES.index("Medium") for each in weapons(character))
    value = max(value, WORST_STEALTH)
    bulk = max(-armoured - laden, WORST_STEALTH - value)
    return (Modifier("Stealth", value), *([Modifier("bulk", bulk)] if bulk else []))


def acting(character: Character, stat: str) -> tuple[Modifier, ...]:
    """What the sheet adds to a roll for the character's own action."""
    return (*skill(character, stat), *character.modifiers)


def resisting(character: Character, stat: str) -> tuple[Modifier, ...]:
    return tuple(each for each in acting(character, stat) if each.name != DAZED)


def attempt(turn: Turn, actor: Character, stat: str, purpose: str, target: Target) -> bool:
    actor = turn.sheet(actor)
    return turn.check(actor, DICE, purpose, target, (*skill(actor, stat), *turn.modifiers(actor)))


def resist(turn: Turn, character: Character, stat: str, purpose: str) -> bool:
    return turn.save(character, DICE, purpose, USUAL, resisting(turn.sheet(character), stat))


def total(turn: Turn, character: Character, purpose: str, modifiers: tuple[Modifier, ...]) -> int:
    return turn.roll(character, DICE, purpose, modifiers).total + sum(each.amount for each in modifiers)


def odds_of(target: Target, modifiers: Iterable[Modifier]) -> Fraction:
    return _odds(Target(target.number - sum(each.amount for each in modifiers), target.needs))


@lru_cache(maxsize=256)
def _odds(target: Target) -> Fraction:
    return chance(DICE, Character(0, ""), target) or Fraction(0)


class Check(MoveRule):
    name = "check"
    help = house.CHECKS.mark(
        "Roll 3d6 plus a stat or skill. It succeeds on 11 or more, unless the GM has set another number."
    )
    shown = "Roll"
    parameters = (Parameter("stat", "stat", "Stat or skill"), Parameter("text", "text", "What you try"))
    rolls = True

    def perform(self, turn: Turn, actor: Character, move: Move) -> None:
        stat = str(move.arguments["stat"])
        turn.conclude(actor, attempt(turn, actor, stat, "check", scene_target(turn.state, actor)))

    def odds(self, state: State, actor: Character, move: Move) -> Fraction:
        return odds_of(scene_target(state, actor), acting(actor, str(move.arguments["stat"])))
