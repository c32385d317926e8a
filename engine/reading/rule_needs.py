"""Which stats, meters, tables and entries each of a GM's rules needs, so that none is removed under it."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Literal

from msgspec import Struct, structs

from engine import consequence as c
from engine.consequence import TARGET, USER, Do, Save, Special
from engine.english import in_a_list
from engine.names import figure_key, name_key
from engine.reading.notation import sheet_meters, sheet_numbers
from engine.refusal import Refusal
from engine.ruleset.lookup import ruleset_named
from engine.world.character import Character
from engine.world.entry import Cost
from engine.world.entry_layers import EntryLayers
from engine.world.move import Move
from engine.world.pack import pack_of
from engine.world.plan import Stage
from engine.world.screen import EVERY_SHEET
from engine.world.state import State

MAX_NAMED = 5


class Need(Struct, frozen=True):
    """What a rule needs. A figure is a stat or meter of `whose`: a character, "self" or the like."""

    kind: Literal["figure", "table", "entry"]
    name: str
    whose: int | str = USER


class Rule(Struct, frozen=True):
    """A GM's rule and its needs. `runs_for` are the characters who may be its "self", and None is anyone."""

    title: str
    needs: frozenset[Need]
    runs_for: frozenset[int] | None = None


def rule_of(title: str, parts: object, runs_for: Iterable[int] | None = None) -> Rule:
    return Rule(title, frozenset(_needs(parts, USER)), None if runs_for is None else frozenset(runs_for))


def rules_in(state: State) -> Iterator[Rule]:
    """Yields each of the GM's rules but the stages, which are still text."""
    own, screen = state.own, state.screen
    cast = {each.id: each for each in state.cast()}
    for name, entry in own.all_entries.items():
        users = (each.id for each in cast.values() if _may_use(state, each, name))
        yield rule_of(f"the {entry.kind} {entry.name}", (entry.use, entry.passives, entry.lasting), users)
    for table in own.tables.values():
        yield rule_of(f"the table {table.name}", (table.dice, [each.then for each in table.bands]))
    # A formula and the initiative both pass over a sheet that lacks what they read.
    for formula in own.formulas.values():
        yield rule_of(f"the formula for {formula.label}", formula.notation, ())
    yield rule_of("the initiative", own.initiative, ())
    for sheet, rules in screen.meter_rules.items():
        for name, meter in rules.items():
            if sheet == EVERY_SHEET or sheet in cast:
                holders = (e.id for e in cast.values() if sheet in (EVERY_SHEET, e.id) and name in e.meters)
                yield rule_of(f"a threshold of {name}", meter.thresholds, holders)
    for key, plan in screen.plans.items():
        if key in cast:
            yield rule_of(f"{cast[key].name}'s tactic", plan.tactic, [key])
    for key, timer in state.timers.items():
        fuse = screen.fuses.get(key)
        yield rule_of(f"the timer {timer.name}", fuse, [fuse.subject] if fuse and fuse.subject else None)
    for key, room in state.rooms.items():
        yield rule_of(f"the room {room.name}", screen.room_secrets.get(key))


def _pack_rules(state: State) -> Iterator[Rule]:
    """It reads the whole pack, so ask only when a stat, a meter or a table is going."""
    for key, entry in pack_of(state).entries.items():
        if key not in state.own.all_entries:
            yield rule_of(f"the {entry.kind} {entry.name}", (entry.use, entry.passives, entry.lasting), ())


def require_nothing_lost(before: State, after: State, rules: Iterable[Rule] | None = None) -> None:
    """Refuses a change that takes away what a rule needs. By default, the rules are those that are left."""
    loss = _Loss(before, after)
    rules = rules or chain(rules_in(after), _pack_rules(after) if loss.is_of_sheets_or_tables else ())
    broken = [(rule, name) for rule in rules if (name := loss.felt_by(rule))]
    if broken:
        titles = [rule.title for rule, _ in broken[:MAX_NAMED]]
        if len(broken) > MAX_NAMED:
            titles.append(f"{len(broken) - MAX_NAMED} more")
        raise in_use(broken[0][1], titles)


def in_use(name: str, titles: list[str]) -> Refusal:
    return Refusal(
        f"“{name}” is used by {in_a_list(titles)}. Change {'those' if titles[1:] else 'that'} first."
    )


class _Loss:
    def __init__(self, before: State, after: State) -> None:
        catalogue = ruleset_named(after.ruleset).effects.catalogue
        had, has = EntryLayers(before), EntryLayers(after, catalogue)
        self._entries = {key: each.name for key in had if key not in has and (each := had.listed(key))}
        self._tables = {key: e.name for key, e in before.own.tables.items() if key not in after.own.tables}
        self._figures = (_on_new_sheets(before) - _on_new_sheets(after)) | (_on_any(before) - _on_any(after))
        self._by_sheet = {each.id: _on(each) - _on(after.characters[each.id]) for each in before.cast()}

    @property
    def is_of_sheets_or_tables(self) -> bool:
        return bool(self._figures or self._tables)

    def felt_by(self, rule: Rule) -> str:
        """The name of something lost that the rule needs, if there is any."""
        return max((self._name_if_lost(need, rule) for need in rule.needs), default="")

    def _name_if_lost(self, need: Need, rule: Rule) -> str:
        if need.kind != "figure":
            return (self._tables if need.kind == "table" else self._entries).get(need.name, "")
        if isinstance(need.whose, int):
            return need.name if need.name in self._by_sheet.get(need.whose, self._figures) else ""
        sheets = rule.runs_for if need.whose == USER and rule.runs_for is not None else self._by_sheet
        is_lost = need.name in self._figures or any(need.name in self._by_sheet.get(e, ()) for e in sheets)
        return need.name if is_lost else ""


def _on(character: Character) -> set[str]:
    return {*character.stats, *character.meters}


def _on_any(state: State) -> set[str]:
    return sheet_numbers(state) | sheet_meters(state)


def _on_new_sheets(state: State) -> set[str]:
    return _on_any(structs.replace(state, characters={}))


def _may_use(state: State, character: Character, key: str) -> bool:
    """Whether the character has the entry. Players have every move, and an NPC those in its tactic."""
    if state.own.all_entries[key].kind != "move":
        return key in character.traits or key in map(name_key, character.items)
    if not character.is_npc:
        return key not in state.own.hidden_entries
    plan = state.screen.plans.get(character.id)
    return any(f"{need.name} ".startswith(f"{key} ") for need in _needs(plan, USER) if need.kind == "entry")


def _needs(part: object, whose: int | str) -> Iterator[Need]:
    """Yields what any of the game's data needs. It walks every field, so a new effect needs no listing."""
    if isinstance(part, Do | Save | Special):
        whose = whose if part.on == TARGET and isinstance(whose, int) else part.on
    elif isinstance(part, c.Perform):
        whose = part.who
    match part:
        case Need():
            yield part
            return
        case str():
            for owner, name in re.findall(r"@(?:(target|scene)[_.])?(\w+)", part):
                if owner != "scene":
                    yield Need("figure", name.casefold(), TARGET if owner else USER)
        case (
            c.ChangeMeter()
            | c.SetMeter()
            | c.SetMaximum()
            | c.ChangeMaximum()
            | c.FillMeter()
            | c.ChangeStat()
        ):
            yield Need("figure", part.name, whose if part.who == c.SELF else part.who)
        case Stage(meter=meter) if meter:
            yield Need("figure", meter)
        case Cost():
            yield from (Need("figure", figure_key(part.name)), Need("entry", name_key(part.name)))
        case c.RollTable():
            yield Need("table", name_key(part.name))
        case c.AddTrait() | c.ChangeItems() | Move():
            yield Need("entry", name_key(part.name))
    inside = structs.astuple(part) if isinstance(part, Struct) else part
    for each in inside if isinstance(inside, tuple | list) else ():
        yield from _needs(each, whose)
