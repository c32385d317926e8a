"""A volley from a gun, single, semi-automatic or automatic: its numbers, its odds and what it does."""

from fractions import Fraction
from math import prod
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from engine.dice.outcome import Modifier
from engine.events.ruling import Blow
from engine.events.turn import Target
from engine.rulesets.skirmish import noise
from engine.rulesets.skirmish.blasts import caught, go_off
from engine.rulesets.skirmish.checks import acting, attempt, beat, odds_of
from engine.rulesets.skirmish.conditions import OVERWATCH, SUPPRESSED, spoil_next_turn
from engine.rulesets.skirmish.cover import COVER, batter, in_cover, is_sheltered
from engine.rulesets.skirmish.goods import CATALOGUE, SUPPRESSOR, Grenade, Gun
from engine.rulesets.skirmish.hands import EXPLOSIVE, FRAG, draw, explosive_in, rounds_in, spend
from engine.rulesets.skirmish.ranges import range_between, skill_at
from engine.rulesets.skirmish.sides import give_away
from engine.rulesets.skirmish.wounds import BODY, OBJECT, armour_on, spot, through, wound
from engine.turn import Turn
from engine.world.character import Character
from engine.world.state import State

Mode = Literal["single", "semi", "auto"]
LAUNCHED = {good.effect: good for good in CATALOGUE.values() if isinstance(good, Grenade)}


class Volley(Struct, frozen=True):
    """`targets` has one entry for each roll to hit. `caught_out` denies the first of them its cover."""

    gun: Gun
    targets: tuple[Character, ...]
    mode: Mode = "single"
    part: str = BODY
    moving: bool = False
    caught_out: bool = False
    explosive: bool = False

    @property
    def rounds(self) -> int:
        return self.gun.auto_shots if self.mode == "auto" else len(self.targets)

    def catches_out(self, target: Character) -> bool:
        return self.caught_out and target.id == self.targets[0].id

    @property
    def stability(self) -> Target:
        return beat(self.gun.auto_stability if self.mode == "auto" else self.gun.semi_stability)


def only_explosive_left(shooter: Character, gun: Gun) -> bool:
    return 0 < explosive_in(shooter, gun) == rounds_in(shooter, gun)


def fire(turn: Turn, shooter: Character, volley: Volley) -> bool:
    """True if any of it hits."""
    gun, shooter = volley.gun, turn.sheet(shooter)
    give_away(turn, shooter)
    draw(turn, shooter, gun)
    turn.narrate(_told(turn.state, shooter, volley), shooter, *volley.targets, blow=_as_blow(shooter, volley))
    steady = volley.mode == "single" or attempt(turn, shooter, "control", "recoil", volley.stability)
    if not steady:
        wasted = "burst goes wide, all but one round" if volley.mode == "auto" else "later shots go wide"
        turn.narrate(f"{shooter.name}'s {wasted}.", shooter, blow=Blow("wild"))
    damage = gun.auto_damage if steady and volley.mode == "auto" else gun.damage
    hit = False
    for target in volley.targets if steady else volley.targets[:1]:
        if turn.sheet(shooter).stopped_by and not shooter.stopped_by:
            break
        # A launcher's round still bursts where the dead target stood.
        if gun.launches or not turn.sheet(target).is_out:
            hit |= _shot(turn, shooter, volley, turn.sheet(target), damage)
    if volley.mode == "auto" and volley.part != COVER and not turn.sheet(volley.targets[0]).is_out:
        turn.lift(volley.targets[0], OVERWATCH)
        spoil_next_turn(turn, volley.targets[0], SUPPRESSED)
    spend(turn, shooter, gun, volley.rounds, explosive=volley.explosive)
    report = noise.SUPPRESSED_GUN if SUPPRESSOR in shooter.items else noise.GUN
    noise.make_noise(turn, shooter.room, noise.EXPLOSION if gun.launches else report)
    return hit


def blasted(state: State, shooter: Character, volley: Volley, target: Character) -> list[Character]:
    """Those whom a launcher's round reaches. Only a grenade thrown by hand gets at the hunkered."""
    area = caught(state, shooter, _grenade(volley), target)
    return [each for each in area if volley.catches_out(each) or not is_sheltered(state, each)]


def chance_to_hit(state: State, shooter: Character, volley: Volley) -> Fraction:
    first, *later = (_chance(state, shooter, volley, target) for target in volley.targets)
    any_later = 1 - prod((1 - each for each in later), start=Fraction(1))
    return first + (1 - first) * _steadiness(shooter, volley) * any_later


def likely_damage(state: State, shooter: Character, volley: Volley) -> Fraction:
    """The mean, after armour, if every target stayed standing."""

    def mean(target: Character, damage: int) -> Fraction:
        return _chance(state, shooter, volley, target) * through(armour_on(target, volley.part), damage)

    gun, steady = volley.gun, _steadiness(shooter, volley)
    controlled = sum(
        mean(each, gun.auto_damage if volley.mode == "auto" else gun.damage) for each in volley.targets
    )
    return steady * controlled + (1 - steady) * mean(volley.targets[0], gun.damage)


def _shot(turn: Turn, shooter: Character, volley: Volley, target: Character, damage: int) -> bool:
    state = turn.state
    stat, needs = skill_at(range_between(state, shooter, target)), _needs(state, shooter, volley, target)
    hits = attempt(turn, shooter, stat, "shot", needs)
    if _has_advantage(state, volley, target):
        hits |= attempt(turn, shooter, stat, "second roll, for no cover", needs)
    if not hits:
        turn.narrate(f"The shot misses {target.name}.", target, blow=Blow("miss", (target.id,)))
    elif volley.part == COVER:
        batter(turn, target, _grenade(volley).damage if volley.gun.launches else damage)
    elif volley.gun.launches:
        go_off(turn, _grenade(volley), blasted(turn.state, shooter, volley, target))
    else:
        wound(turn, target, damage, volley.part, by=shooter)
    return hits


def _grenade(volley: Volley) -> Grenade:
    return LAUNCHED["explosive"] if volley.explosive else replace(LAUNCHED["frag"], damage=volley.gun.damage)


def _is_covered(state: State, volley: Volley, target: Character) -> bool:
    return in_cover(state, target) and not volley.catches_out(target)


def _has_advantage(state: State, volley: Volley, target: Character) -> bool:
    return volley.mode == "single" and not _is_covered(state, volley, target)


def _needs(state: State, shooter: Character, volley: Volley, target: Character) -> Target:
    gun, penalties = volley.gun, []
    if volley.moving and gun.move_penalty:
        penalties.append(Modifier("moving", gun.move_penalty))
    if volley.part not in (BODY, COVER) and gun.point_penalty and _is_covered(state, volley, target):
        penalties.append(Modifier("point shot", gun.point_penalty))
    return beat(gun.accuracy(range_between(state, shooter, target)), *penalties)


def _chance(state: State, shooter: Character, volley: Volley, target: Character) -> Fraction:
    stat = skill_at(range_between(state, shooter, target))
    once = odds_of(_needs(state, shooter, volley, target), acting(shooter, stat))
    return 1 - (1 - once) ** 2 if _has_advantage(state, volley, target) else once


def _steadiness(shooter: Character, volley: Volley) -> Fraction:
    return Fraction(1) if volley.mode == "single" else odds_of(volley.stability, acting(shooter, "control"))


def _told(state: State, shooter: Character, volley: Volley) -> str:
    noun = f"{EXPLOSIVE if volley.explosive else FRAG} round" if volley.gun.launches else "shot"
    fired = (
        "a burst"
        if volley.mode == "auto"
        else f"one {noun}"
        if volley.rounds == 1
        else f"{volley.rounds} {noun}s"
    )
    marks = dict.fromkeys(
        f"{spot(each, volley.part)} ({range_between(state, shooter, each)} range)" for each in volley.targets
    )
    return f"{shooter.name} fires {fired} from the {volley.gun.label} at {' and '.join(marks)}."


def _as_blow(shooter: Character, volley: Volley) -> Blow:
    manner = "burst" if volley.mode == "auto" else "shot"
    if volley.gun.launches:
        manner = f"{EXPLOSIVE if volley.explosive else FRAG} round"
    marks = tuple(dict.fromkeys(each.id for each in volley.targets))
    part = "" if volley.part in (BODY, OBJECT) else volley.part
    return Blow("attack", marks, shooter.id, volley.gun.label, manner, len(volley.targets), part)
