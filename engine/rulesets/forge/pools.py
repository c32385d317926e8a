"""Trauma, Vitality and Meta, the figures derived beside them, and dying."""

from functools import lru_cache
from math import gcd

from engine.durations import DAY, HOUR, MINUTE
from engine.effects.verbs.tell_gm import remind
from engine.mechanics import meters
from engine.rulesets.forge.house_rules import DYING
from engine.rulesets.forge.options import DEATH, REGAIN, chosen, regain_rates
from engine.turn import Turn
from engine.world.character import Character
from engine.world.limits import MAX_FIGURE
from engine.world.meter import MeterRule, Regeneration, Threshold
from engine.world.state import State

TRAUMA, VITALITY, META = "trauma", "vitality", "meta"
DEAD, UNCONSCIOUS, COLLAPSED, DEATHS_DOOR = "dead", "unconscious", "collapsed", "at death's door"
SUMS = {
    TRAUMA: ("pe", "me", "ps", "ms", "pp", "mp"),
    VITALITY: ("ps", "ms", "pp", "mp", "pa", "ma"),
    META: ("pp", "mp", "pa", "ma", "pm", "mm"),
}


def maximum(character: Character, pool: str) -> int:
    return max(sum(character.stats[each] for each in SUMS[pool]), 1)


def speed(character: Character) -> int:
    return sum(character.stats[each] for each in ("pe", "ps", "pp", "pa", "pm")) // 5


def max_carry(character: Character) -> int:
    return 10 * character.stats["ps"]


def max_press(character: Character) -> int:
    return 2 * max_carry(character)


def is_tired(character: Character) -> bool:
    vitality = character.meters[VITALITY]
    return 4 * vitality.value <= vitality.maximum


def is_incapacitated(character: Character) -> bool:
    """Whether the character is out of play, unconscious or at death's door."""
    return character.is_out or not character.conditions.keys().isdisjoint((UNCONSCIOUS, DEATHS_DOOR))


def rules(state: State, character: Character) -> tuple[MeterRule, ...]:
    maximums = tuple(maximum(character, pool) for pool in SUMS)
    return _rules(maximums, character.stats["pe"], str(chosen(state, REGAIN)))


@lru_cache(maxsize=512)
def _rules(maximums: tuple[int, ...], endurance: int, rates: str) -> tuple[MeterRule, ...]:
    def at_rest(amount: int, period: int) -> Regeneration | None:
        """A point at a time, so that half an hour gives half of an hour's."""
        part = gcd(amount, period)
        return Regeneration(amount // part, period // part, unless=meters.IN_COMBAT) if amount else None

    (trauma, vitality, meta), (a_minute, an_hour, divisor) = maximums, regain_rates(rates)
    healing = Regeneration(max(endurance // divisor, 1), DAY, unless=UNCONSCIOUS)
    return (
        MeterRule(TRAUMA, trauma, None, healing, (Threshold(0, condition=UNCONSCIOUS),), -MAX_FIGURE),
        MeterRule(VITALITY, vitality, None, at_rest(a_minute, MINUTE), (Threshold(0, condition=COLLAPSED),)),
        MeterRule(META, meta, None, at_rest(an_hour, HOUR)),
    )


def note_sums(turn: Turn, character: Character) -> None:
    for pool in SUMS:
        turn.mark(character, f"{pool} sum", maximum(character, pool))


def follow_attributes(turn: Turn, character: Character) -> None:
    """Each pool moves by as much as its sum has, so whatever else raised it is kept."""
    before = turn.sheet(character)
    note_sums(turn, before)
    for pool in SUMS:
        if moved := maximum(before, pool) - int(before.marks.get(f"{pool} sum", before.meters[pool].maximum)):
            meters.stretch(turn, character, turn.pool(character, pool), moved)
    face_death(turn, turn.sheet(character))


def face_death(turn: Turn, character: Character) -> None:
    fatal = 0 if chosen(turn.state, DEATH) == "at_zero" else -character.stats["pe"]
    if character.is_out or character.meters[TRAUMA].value > fatal:
        turn.lift(character, DEATHS_DOOR)
    elif character.is_npc:
        turn.apply(character, DEAD)
    elif not character.has(DEATHS_DOOR):
        turn.apply(character, DEATHS_DOOR)
        remind(
            turn, character.name, f"To confirm the death, give the consequence “{character.name} is dead”."
        )


def tell_of_dying(turn: Turn, character: Character) -> None:
    """For one whose Trauma has just come to 0."""
    if not (character.is_out or character.has(DEATHS_DOOR)):
        turn.narrate(DYING.mark(f"{character.name} is down and bleeding, but not yet dead."), character)


def bleed(turn: Turn, character: Character) -> None:
    if character.is_out:
        turn.lift(character, DEATHS_DOOR)
    elif character.meters[TRAUMA].value <= 0 and not character.has(DEATHS_DOOR):
        turn.change(character, TRAUMA, -1)
