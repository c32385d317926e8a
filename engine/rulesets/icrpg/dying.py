"""0 HP: falling, the dying timer and its miracles, being stabilised, and waking."""

from engine.effects import triggers
from engine.events.sheet import MeterChanged, MeterSet
from engine.events.turn import Target
from engine.rulesets.icrpg import coin, house_rules, lasting, mastery, ranges
from engine.rulesets.icrpg.terms import (
    BLOWN_TO_BITS,
    CONJURED,
    DEAD,
    DONE,
    DYING,
    DYING_TIMER,
    HP,
    STABLE,
    STUNNED,
    VANISHED,
)
from engine.turn import Turn
from engine.world.character import Character
from engine.world.meter import Meter

BLOWN_AT = -20
STATIC_TIMER = 3
MIRACLES_LEFT = "miracles left"
# Noted, with the victim's id, by a blow that stuns where it would kill.
SPARED = "spared"


def follow_hp(turn: Turn, character: Character, before: Meter, after: Meter) -> None:
    """Whatever changed it: a rule, a timer or the GM."""
    if character.is_out:
        return
    change = next(
        e
        for f in reversed(turn.facts)
        if isinstance(e := f.event, MeterChanged | MeterSet) and _is_hp(e, character)
    )
    amount = change.amount if isinstance(change, MeterChanged) else 0
    if after.value and amount > 0:
        turn.lift(character, DYING)
        turn.lift(character, STABLE)
    elif not after.value and amount < 0:
        fall(turn, character, before.value + amount)


def _is_hp(event: MeterChanged | MeterSet, character: Character) -> bool:
    return event.character == character.id and event.meter is not None and event.meter.name == HP


def fall(turn: Turn, character: Character, reached: int) -> None:
    """`reached` is where the blow would have left HP if it could go below 0."""
    if character.is_npc and (SPARED, character.id) in turn.noted:
        turn.apply(character, STUNNED)
    elif character.is_npc and "illusion" in character.traits:
        die(turn, character, VANISHED)
    elif character.is_npc:
        die(turn, character, DONE if ranges.is_task(character) else DEAD)
    elif (SPARED, character.id) in turn.noted:
        if not (character.has(DYING) or character.has(STABLE)):
            turn.apply(character, STABLE)
    elif reached <= BLOWN_AT:
        turn.apply(character, BLOWN_TO_BITS)
        die(turn, character)
    elif not character.has(DYING):
        if character.has(STABLE):
            turn.narrate(house_rules.DYING.mark(f"{character.name}'s wounds open again."), character)
        turn.lift(character, STABLE)
        turn.apply(character, DYING)
    lasting.end_made_by(turn, character)
    lasting.stop_spells(turn, character)
    for each in turn.state.cast():
        if each.marks.get(CONJURED) == character.id and not each.is_out:
            die(turn, each, VANISHED)


def die(turn: Turn, character: Character, how: str = DEAD) -> None:
    turn.apply(character, how)
    if not turn.sheet(character).is_out:
        return
    triggers.fire(turn, "on death", character)
    for name, condition in turn.sheet(character).conditions.items():
        if not condition.final and name != BLOWN_TO_BITS:
            turn.lift(character, name)


def take_dying_turn(turn: Turn, character: Character) -> None:
    """The timer counts tries at a miracle. A turn that begins with none left is the end."""
    left = character.marks.get(MIRACLES_LEFT)
    if left is None:
        left = _rounds_to_live(turn, character)
    if not left:
        die(turn, character)
        return
    turn.mark(character, MIRACLES_LEFT, int(left) - 1)
    if _miracle(turn, character) or (
        any(coin.spend(turn, character, (), each) for each in (coin.REROLL, coin.REROLL_DYING))
        and _miracle(turn, character)
    ):
        mastery.note_natural(turn, character, 20)
        turn.change(character, HP, 1)


def _rounds_to_live(turn: Turn, character: Character) -> int:
    timer = str(turn.options[DYING_TIMER.name])
    if timer == "static3":
        return STATIC_TIMER
    more = "+1d12" if coin.spend(turn, character, (), coin.ADD_DYING) else ""
    thrown = turn.roll(character, f"1{timer}{more}", "rounds to live")
    if coin.above_average(thrown) < 0 and coin.spend(turn, character, (), coin.REROLL_LIFE):
        thrown = turn.roll(character, f"1{timer}", "rounds to live")
    return thrown.total


def _miracle(turn: Turn, character: Character) -> bool:
    return turn.save(character, "1d20", "miracle", Target(20))


def stabilise(turn: Turn, character: Character) -> None:
    if turn.sheet(character).has(DYING):
        turn.apply(character, STABLE)
        turn.lift(character, DYING)
