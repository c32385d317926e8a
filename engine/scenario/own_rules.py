"""A GM's own rules in a scenario file: setting them up, and writing them back."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.commands import Command
from engine.commands.own_rules import DefineFormula, SetInitiative, TypedFormula
from engine.commands.sheet_edits import AllowEdits
from engine.commands.tables import AddPreset, DefineTable
from engine.consequence import Consequence
from engine.names import name_key
from engine.own_rules.formulas import derived, in_order
from engine.own_rules.typed_tables import write_table
from engine.refusal import Refusal
from engine.scenario.format import Scenario
from engine.scenario.names import character_named
from engine.scenario.place import at
from engine.sheet import read_stats
from engine.state import State
from engine.turn import Turn


def name_own_rules(turn: Turn, scenario: Scenario) -> None:
    """Anything may roll on a table, so each is there by name before its bands are read."""
    if scenario.preset:
        with at("preset"):
            _give(turn, AddPreset(turn.state.starter, scenario.preset))
    names = [name_key(each.name) for each in scenario.tables]
    for number, table in enumerate(scenario.tables, 1):
        with at(f"tables[{number}]"):
            if names.index(name_key(table.name)) < number - 1:
                raise Refusal(f"There is already a table called {table.name}. Choose another name.")
            _give(turn, DefineTable(turn.state.starter, replace(table, bands=["1: Nothing"], dice="")))


def set_up_own_rules(turn: Turn, scenario: Scenario) -> None:
    """Once the stats, meters, rooms and cast that they may name are there."""
    for number, formula in enumerate(scenario.formulas, 1):
        with at(f"formulas[{number}]"):
            _give(turn, DefineFormula(turn.state.starter, formula))
    for number, entry in enumerate(scenario.characters, 1):
        with at(f"characters[{number}].stats"):
            # Refuses a number that the file gives and a formula has just replaced.
            derived(turn.state, character_named(turn.state, entry.name), read_stats(entry.stats))
    for number, table in enumerate(scenario.tables, 1):
        with at(f"tables[{number}]"):
            _give(turn, DefineTable(turn.state.starter, table))
    if scenario.initiative:
        with at("initiative"):
            _give(turn, SetInitiative(turn.state.starter, scenario.initiative))
    if scenario.players_edit:
        with at("players_edit"):
            _give(turn, AllowEdits(turn.state.starter, tuple(scenario.players_edit)))


def with_own_rules(scenario: Scenario, state: State) -> Scenario:
    """The scenario, with every own rule of the GM's state in it."""
    own = state.own
    return replace(
        scenario,
        tables=[write_table(state, each) for each in own.tables.values()],
        formulas=[TypedFormula(each.label, each.notation, each.npcs) for each in in_order(own.formulas)],
        initiative=own.initiative,
        players_edit=list(own.editable),
    )


def own_consequences(state: State) -> Iterator[Consequence]:
    """All that the GM's own rules may do."""
    return (each for table in state.own.tables.values() for band in table.bands for each in band.then)


def _give(turn: Turn, command: Command) -> None:
    for fact in command.decide(turn.state):
        turn.add(fact)
