"""What a retcon keeps of the GM's work: the game's own rules, and the prepared stages."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import TypeVar

from engine.audience import EVERYONE, GM_ONLY
from engine.commands.command import Command, give
from engine.commands.entries import set_entry
from engine.commands.own_rules import SetInitiative
from engine.commands.sheets import DefineMeter, DefineStat
from engine.commands.tables import set_table
from engine.events.own_rules import EditableSet, FormulaSet, TableSet
from engine.events.screen import StageSet
from engine.own_rules import formulas
from engine.refusal import Refusal
from engine.state import State
from engine.turn import Turn
from engine.world.screen import EVERY_SHEET

Rule = TypeVar("Rule")


def keep_rules(turn: Turn, gm: int, now: State) -> None:
    """`turn` has the game as it was. What was removed since comes back if the old game may need it."""
    then = turn.state
    for label, formula in _changes(then.own.formulas, now.own.formulas):
        turn.record(FormulaSet(label, formula), EVERYONE)
    for name, value in _changes(then.screen.stats, now.screen.stats):
        if value is not None:
            _give_if_possible(turn, DefineStat(gm, name, value))
    for _, rule in _changes(*(each.screen.meter_rules.get(EVERY_SHEET, {}) for each in (then, now))):
        if rule:
            _give_if_possible(turn, DefineMeter(gm, rule))
    for character in turn.state.cast():
        _if_possible(turn, partial(formulas.refresh, character=character))
    _keep_tables_and_entries(turn, now)
    if now.own.initiative != then.own.initiative:
        _give_if_possible(turn, SetInitiative(gm, now.own.initiative))
    if now.own.editable != then.own.editable:
        turn.record(EditableSet(now.own.editable), EVERYONE)
    for key, stage in _changes(then.screen.plot.stages, now.screen.plot.stages):
        if stage:
            turn.record(StageSet(key, stage), GM_ONLY)


def _keep_tables_and_entries(turn: Turn, now: State) -> None:
    old, new = turn.state.own, now.own
    for key, table in _changes(old.tables, new.tables):
        if table:
            set_table(turn, table)
        else:
            turn.record(TableSet(key, None), old.tables[key].audience)
    shown, hidden = _changes(old.entries, new.entries), _changes(old.hidden_entries, new.hidden_entries)
    for key in dict([*shown, *hidden]):
        entry, is_hidden = new.all_entries.get(key), key in new.hidden_entries
        _if_possible(turn, partial(set_entry, key=key, entry=entry, hidden=is_hidden))


def _changes(then: Mapping[str, Rule], now: Mapping[str, Rule]) -> Iterator[tuple[str, Rule | None]]:
    return ((key, now.get(key)) for key in {**then, **now} if then.get(key) != now.get(key))


def _give_if_possible(turn: Turn, command: Command) -> None:
    with suppress(Refusal):
        give(turn, command)


def _if_possible(turn: Turn, change: Callable[[Turn], None]) -> None:
    """All of it or none."""
    trial = Turn(turn.state)
    with suppress(Refusal):
        change(trial)
        turn.add_all(trial.facts)
