"""Renaming a table, an entry, a timer, a stage, a stat or a meter, with every rule that names it."""

from collections.abc import Iterable

from msgspec import Struct

from engine.commands.command import give, gm_turn, unique_name
from engine.commands.entries import DefineEntry, follow_entries
from engine.commands.renamable_figures import figure_names
from engine.commands.staging.vetting import vet_stages
from engine.commands.tables import DefineTable
from engine.effects.rules import rules_of
from engine.events import Fact
from engine.events.names import Prepared, PreparedRenamed
from engine.history.renaming.prepared import record_renaming, renamed, replacement_for
from engine.history.renaming.replacement import Replacement
from engine.mechanics.cues import stage_named
from engine.mechanics.tables import table_named
from engine.names import name_key, pick_named
from engine.reading.own_entries import write_own_entry
from engine.reading.tables import write_table
from engine.refusal import Refusal, is_allowed
from engine.world.audience import GM_ONLY
from engine.world.entry_layers import EntryLayers
from engine.world.pack import whole_pack_of
from engine.world.state import State


class RenamePrepared(Struct, frozen=True):
    by: int | None
    kind: Prepared
    old: str
    typed: str

    def decide(self, state: State) -> list[Fact]:
        turn = gm_turn(state, self.by, f"rename a {self.kind}")
        change = self.replacement(state)
        old, new = name_key(change.old), name_key(change.new)
        turn.record(note := PreparedRenamed(self.by, self.kind, change.old, change.new), GM_ONLY)
        record_renaming(turn, note, renamed(state, self.kind, change))
        # These refuse a name that the rules could not read.
        if self.kind == "table":
            DefineTable(self.by, write_table(turn.state, turn.state.own.tables[new])).decide(turn.state)
        elif self.kind == "entry":
            follow_entries(turn, turn.state, {old, new})
            give(turn, DefineEntry(self.by, write_own_entry(turn.state, turn.state.own.all_entries[new])))
        _require_no_stage_broken(state, turn.state)
        return turn.facts

    def replacement(self, state: State) -> Replacement:
        if self.kind == "figure":
            return replacement_for(state, self.kind, *figure_names(state, self.old, self.typed))
        old, rivals = _present_name(state, self.kind, self.old)
        others = (each for each in rivals if name_key(each) != name_key(old))
        new = unique_name(self.typed, self.kind.replace("entry", "thing"), others)
        return replacement_for(state, self.kind, old, new, rivals)


def _present_name(state: State, kind: Prepared, typed: str) -> tuple[str, Iterable[str]]:
    """Returns the thing's name as it is spelt, and the names that it may not take."""
    if kind == "table":
        return table_named(state, typed, whole=True).name, [each.name for each in state.own.tables.values()]
    if kind == "timer":
        timers = state.timers.values()
        return pick_named(typed, timers, "timer", whole=True).name, [each.name for each in timers]
    if kind == "stage":
        return stage_named(state, typed).name, [each.name for each in state.screen.plot.stages.values()]
    entry = pick_named(typed, state.own.all_entries.values(), "move or entry of your own", whole=True)
    if not is_wholly_own(state, entry.name):
        raise Refusal(f"The game's rules know {entry.name} by that name. Make a copy of it instead.")
    items = (name for each in state.cast() for name in each.items)
    return entry.name, [*EntryLayers(state, rules_of(state).catalogue), *items]


def is_wholly_own(state: State, entry: str) -> bool:
    """Whether an entry of the GM's is no version of one that the pack or the ruleset has."""
    return (
        name_key(entry) not in whole_pack_of(state).listing
        and name_key(entry) not in rules_of(state).catalogue
    )


def _require_no_stage_broken(before: State, after: State) -> None:
    for key, stage in after.screen.plot.stages.items():
        was_sound = key not in before.screen.plot.stages or is_allowed(vet_stages, before, {key: ""})
        if was_sound and not is_allowed(vet_stages, after, {key: ""}):
            raise Refusal(f"That would break the stage {stage.name}, so change the line there that names it.")
