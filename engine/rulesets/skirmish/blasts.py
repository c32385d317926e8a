"""What a grenade does where it lands, whether it was thrown or launched."""

from engine.rulesets.skirmish.checks import resist
from engine.rulesets.skirmish.conditions import BLINDED
from engine.rulesets.skirmish.goods import Grenade
from engine.rulesets.skirmish.pools import LUCIDITY
from engine.rulesets.skirmish.ranges import group_of, in_melee_with
from engine.rulesets.skirmish.smoke import shroud
from engine.rulesets.skirmish.wounds import BODY, HEAD, wound
from engine.turn import Turn
from engine.world.character import Character
from engine.world.state import State


def caught(state: State, thrower: Character, grenade: Grenade, target: Character) -> list[Character]:
    if grenade.effect == "explosive":
        return [target, *in_melee_with(state, target)]
    # Someone who turns on their own side is not standing in the group that they aim at.
    group = group_of(state, target, seen_from=state.character(thrower.id))
    return [each for each in group if each.id != thrower.id or grenade.effect == "smoke"]


def go_off(turn: Turn, thrower: Character, grenade: Grenade, target: Character) -> None:
    for victim in caught(turn.state, thrower, grenade, turn.sheet(target)):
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
