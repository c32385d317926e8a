"""The ordinary events that take a state to one that differs from it only in its words."""

from collections.abc import Iterator, Mapping
from itertools import takewhile
from typing import TypeVar

from engine.events import Event, Fact, own_rules, screen
from engine.events.names import CharacterNamed
from engine.events.stash import StashChanged
from engine.events.turn import ActionDeclared, ActionQueued
from engine.events.world import ValueSet
from engine.mechanics import sight
from engine.names import name_key
from engine.ruleset.lookup import new_turn
from engine.turn import Turn
from engine.world.audience import EVERYONE, GM_ONLY
from engine.world.state import State

K = TypeVar("K")
V = TypeVar("V")


def facts_between(before: State, after: State) -> list[Fact]:
    turn = new_turn(before)
    _things(turn, after)
    for key, value in _changed(before.values, after.values):
        entity, name = key.split(":", 1)
        turn.record(ValueSet(int(entity), name, value), (value or before.values[key]).audience)
    for name, count in _changed(before.stash.items, after.stash.items):
        turn.record(StashChanged(name, 0, count or 0, after.stash.marks.get(name_key(name), {})), EVERYONE)
    _actions(turn, before, after)
    _own_rules(turn, before, after)
    for event in _behind_the_screen(before, after):
        turn.record(event, GM_ONLY)
    return [Fact(each.event, each.audience) for each in turn.facts]


def _things(turn: Turn, after: State) -> None:
    for key, character in after.characters.items():
        if character.name != turn.state.characters[key].name:
            turn.record(CharacterNamed(key, character.name), character.listed_to)
    for things in after.characters, after.rooms, after.scenes, after.timers:
        for key, thing in things.items():
            if thing != turn.state.thing(key):
                sight.show(turn, thing)


def _actions(turn: Turn, before: State, after: State) -> None:
    waiting = (False, before.actions, after.actions), (True, before.late_actions, after.late_actions)
    for late, old, new in waiting:
        for key, action in new.items():
            if action != old[key]:
                audience = GM_ONLY if after.characters[key].is_npc else action.audience
                turn.record(ActionDeclared(action, late), audience)
    for post, action in after.queued_actions.items():
        if action != before.queued_actions[post]:
            turn.record(ActionQueued(post, action), action.audience)


def _own_rules(turn: Turn, before: State, after: State) -> None:
    old, new = before.own, after.own
    for key, table in _changed(old.tables, new.tables):
        turn.record(own_rules.TableSet(key, table), (table or old.tables[key]).audience)
    for key, entry in _changed(old.entries, new.entries):
        turn.record(own_rules.EntrySet(key, entry), EVERYONE)
    for key, entry in _changed(old.hidden_entries, new.hidden_entries):
        turn.record(own_rules.EntrySet(key, entry, hidden=True), GM_ONLY)
    for label, formula in _changed(old.formulas, new.formulas):
        turn.record(own_rules.FormulaSet(label, formula), EVERYONE)
    if new.initiative != old.initiative:
        turn.record(own_rules.InitiativeSet(new.initiative), EVERYONE)
    if new.editable != old.editable:
        turn.record(own_rules.EditableSet(new.editable), EVERYONE)


def _behind_the_screen(before: State, after: State) -> Iterator[Event]:
    old, new = before.screen, after.screen
    yield from (screen.PlanSet(*each) for each in _changed(old.plans, new.plans))
    yield from (screen.FuseSet(*each) for each in _changed(old.fuses, new.fuses))
    yield from (screen.RoomSecretsSet(*each) for each in _changed(old.room_secrets, new.room_secrets))
    yield from (screen.StageSet(*each) for each in _changed(old.plot.stages, new.plot.stages))
    yield from (screen.StartingStatSet(*each) for each in _changed_in_order(old.stats, new.stats))
    for sheet, rules in old.meter_rules.items():
        changes = _changed_in_order(rules, new.meter_rules.get(sheet, {}))
        yield from (screen.MeterRuleSet(sheet, *each) for each in changes)


def _changed_in_order(old: Mapping[K, V], new: Mapping[K, V]) -> Iterator[tuple[K, V | None]]:
    """Also sets anew all that follow a new key. A sheet's first meter is its life, so the order matters."""
    kept = dict(takewhile(lambda each: each[0] in old, new.items()))
    yield from _changed(old, kept)
    yield from ((key, each) for key, each in new.items() if key not in kept)


def _changed(old: Mapping[K, V], new: Mapping[K, V]) -> Iterator[tuple[K, V | None]]:
    """Yields each key whose value differs, with the new value. Removed keys come first, with None."""
    yield from ((key, None) for key in old if key not in new)
    yield from ((key, each) for key, each in new.items() if old.get(key) != each)
