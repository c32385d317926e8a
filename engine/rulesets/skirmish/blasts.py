"""What a grenade does where it lands, whether it was thrown or launched."""

from collections.abc import Iterable

from engine.rulesets.skirmish import house_rules as house
from engine.rulesets.skirmish.checks import resist
from engine.rulesets.skirmish.conditions import BLINDED
from engine.rulesets.skirmish.goods import Grenade
from engine.rulesets.skirmish.pools import LUCIDITY
from engine.rulesets.skirmish.ranges import group_of, in_melee_with
from engine.rulesets.skirmish.sides import are_hostile
from engine.rulesets.skirmish.smoke import shroud
from engine.rulesets.skirmish.wounds import BODY, HEAD, wound
from engine.turn import Turn
from engine.world.character import Character
from engine.world.state import State


def caught(state: State, thrower: Character, grenade: Grenade, target: Character) -> list[Character]:
    """The living in its area, the target first."""
    area = [target]
    if grenade.effect != "explosive":
        # Someone who turns on their own side is not standing in the group that they aim at.
        group = group_of(state, target, seen_from=thrower)
        area += [each for each in group if each.id != thrower.id or grenade.effect == "smoke"]
    area += in_melee_with(state, target)
    return [each for each in {each.id: each for each in area}.values() if not each.is_out]


def warn_of_blast(thrower: Character, victims: Iterable[Character]) -> list[str]:
    friends = dict.fromkeys(each.name for each in victims if not are_hostile(thrower, each))
    return [house.BLASTS.mark(f"{name} would be caught in the blast.") for name in friends]


def go_off(turn: Turn, grenade: Grenade, victims: Iterable[Character]) -> None:
    for victim in victims:
        match grenade.effect:
            case "frag":
                wound(turn, victim, grenade.damage, BODY if resist(turn, victim, "luck", "luck") else HEAD)
            case "explosive":
                wound(turn, victim, grenade.damage)
            case "flash":
                _flash(turn, grenade, victim)
            case "smoke":
                shroud(turn, victim)


def _flash(turn: Turn, grenade: Grenade, victim: Character) -> None:
    lucky = resist(turn, victim, "luck", "luck")
    turn.change(victim, LUCIDITY, -(grenade.damage if lucky else grenade.unlucky_damage))
    if not lucky and not victim.has(BLINDED):
        turn.apply(victim, BLINDED)
