"""What follows from a change to a sheet, whoever made it: figures, tied conditions, and triggers."""

from msgspec.structs import replace

from engine.effects.adjusting import adjust
from engine.effects.harm import TEMPORARY, is_life
from engine.effects.rules import rules_of
from engine.effects.shaping import lose_shape, take_shape
from engine.effects.standing import Standing
from engine.effects.triggers import fire
from engine.events import Event
from engine.events.grid import Stepped
from engine.events.sheet import (
    ConditionSet,
    DetailSet,
    ItemsChanged,
    MeterChanged,
    MeterSet,
    StatSet,
    TraitSet,
)
from engine.events.world import Moved
from engine.mechanics.conditions import EXPIRED, expire
from engine.turn import Turn
from engine.world.character import Character
from engine.world.shapes import SHAPED
from engine.world.sifting import those
from engine.world.state import State


def follow_up(turn: Turn) -> None:
    """Answers each fact that has had no answer yet, once."""
    while turn.followed_up < len(turn.facts):
        event = turn.facts[turn.followed_up].event
        turn.followed_up += 1
        if isinstance(event, MeterChanged | ConditionSet | StatSet | TraitSet | DetailSet | ItemsChanged):
            _answer(turn, turn.state.characters[event.character], event)
        elif isinstance(event, Moved) or (isinstance(event, Stepped) and event.how == "pushed"):
            fire(turn, "on move", turn.state.characters[event.character])


def _answer(turn: Turn, character: Character, event: Event) -> None:
    if isinstance(event, MeterChanged):
        _meter_changed(turn, character, event)
        return
    adjust(turn, character)
    if isinstance(event, ConditionSet) and event.name.startswith(SHAPED):
        (take_shape if event.condition else lose_shape)(turn, character)
    if isinstance(event, ConditionSet) and event.condition is None:
        _ended(turn, character, event.name)
    elif isinstance(event, ConditionSet) and event.condition:
        fire(turn, "on become", character, tags=[event.name, *(["stopped"] if event.condition.stops else [])])


def _meter_changed(turn: Turn, character: Character, change: MeterChanged) -> None:
    if (
        change.meter.name == TEMPORARY
        and TEMPORARY in character.meters
        and not character.meter(TEMPORARY).value
    ):
        turn.record(MeterSet(character.id, TEMPORARY, None), character.audience)
    now, before = change.meter.value, change.meter.value - change.amount + change.excess
    if (
        (now > 0) != (before > 0)
        and not character.is_out
        and is_life(turn.state, character, change.meter.name)
    ):
        fire(turn, "on rise" if now > 0 else "on fall", character, numbers={"excess": abs(change.excess)})


def _has_a_tie(state: State, character: Character) -> bool:
    return any(each.tie for each in character.conditions.values())


def _ended(turn: Turn, character: Character, name: str) -> None:
    has_expired = (EXPIRED, character.id, name) in turn.noted
    turn.noted.discard((EXPIRED, character.id, name))
    entry = rules_of(turn.state).entries(turn.state).get(name)
    waiting = [rule for rule in entry.lasting if rule.verb == "on end"] if entry else []
    holder = _as_it_was(turn, character, name) if waiting else character
    for other in those(turn.state, _has_a_tie):
        for each in other.conditions.values():
            left = [tie for tie in each.ties if (tie.by, tie.needs) != (character.id, name)]
            if each.tie and not left and has_expired:
                expire(turn, other, each.name)
            elif each.tie and not left:
                turn.lift(other, each.name)
            elif len(left) < len(each.ties) and turn.sheet(other).has(each.name):
                turn.record(ConditionSet(other.id, each.name, each.tied_by(left)), other.audience)
    if entry and waiting:
        of = [Standing(rule, entry, holder, True) for rule in waiting]
        fire(turn, "on end", character, tags=[EXPIRED] if has_expired else [], of=of)


def _as_it_was(turn: Turn, character: Character, name: str) -> Character:
    """The sheet with the condition that has just ended, so that `on end` can read its source and level."""
    events = (turn.facts[place].event for place in reversed(range(turn.followed_up)))
    changes = (
        e for e in events if isinstance(e, ConditionSet) and (e.character, e.name) == (character.id, name)
    )
    before = turn.first_state.characters.get(character.id, character).conditions.get(name)
    condition = next(filter(None, (each.condition for each in changes)), before)
    return (
        replace(character, conditions={**character.conditions, name: condition}) if condition else character
    )
