"""Renaming a table, an entry, a timer or a stage, with every rule that names it."""

from collections.abc import Collection, Iterable
from typing import Any, Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from engine import consequence as c
from engine.commands.command import give, gm_turn, unique_name
from engine.commands.entries import DefineEntry, follow_entries
from engine.commands.rename import NAMED_IN, TYPED_LINES
from engine.commands.staging.vetting import vet_stages
from engine.commands.tables import DefineTable
from engine.effects.creatures import LIKE
from engine.effects.rules import rules_of
from engine.events import Fact
from engine.events.names import Renamed
from engine.events.screen import StageSet
from engine.history.renaming.changes import facts_between
from engine.history.renaming.known_names import names_in
from engine.history.renaming.replacement import Field, Replacement
from engine.mechanics.cues import stage_named
from engine.mechanics.tables import table_named
from engine.moves.own import CHOOSERS
from engine.names import name_key, pick_named
from engine.reading.own_entries import write_own_entry
from engine.reading.tables import write_table
from engine.refusal import Refusal, is_allowed
from engine.turn import Turn
from engine.world.audience import GM_ONLY
from engine.world.entry_layers import EntryLayers
from engine.world.pack import whole_pack_of
from engine.world.prepared import StageEntry
from engine.world.state import State

S = TypeVar("S", bound=Struct)
V = TypeVar("V")
Prepared = Literal["table", "entry", "timer", "stage"]

# The fields that hold just the name.
_HELD_IN: dict[str, set[Field]] = {
    "table": {"Table.name", "RollTable.name"},
    "timer": {
        f"{each}.name"
        for each in ("Timer", "TimerEntry", "StartTimer", "ShiftTimer", "StopTimer", "RevealTimer")
    },
    "stage": {"StageEntry.name", "StageEntry.after", "CueStage.name"},
    "entry": {
        *NAMED_IN["item"] - TYPED_LINES,
        *(f"{each}.name" for each in ("Entry", "Move", "AddTrait", "RemoveTrait", "Spawn")),
        *(
            "Character.traits",
            "CharacterEntry.traits",
            "CharacterEntry.like",
            "Special.words",
            "Save.roll",
            "ApplyCondition.save",
        ),
    },
}
# An entry that lasts gives its name to a condition.
_AS_A_CONDITION = {
    *("Character.conditions", "CharacterEntry.conditions", "ApplyCondition.name", "RemoveCondition.name"),
    *("Do.when", "Save.when", "Special.when", "Use.only_if"),
}
# What comes before the name in a line that is kept as typed.
_CUES = {
    "table": ("on ",),
    "timer": ("timer ", "clock ", "timer."),
    "stage": ("stage ", "stage is "),
    "entry": ("summon ",),
}


class RenamePrepared(Struct, frozen=True):
    by: int | None
    kind: Prepared
    old: str
    typed: str

    def decide(self, state: State) -> list[Fact]:
        turn = gm_turn(state, self.by, f"rename a {self.kind}")
        change = self.replacement(state)
        old, new = name_key(change.old), name_key(change.new)
        after = followed(state, self.kind, change)
        if self.kind == "stage":
            _rekey_stage(turn, after, old)
            plot = replace(after.screen.plot, stages=_rekeyed(after.screen.plot.stages, old, new))
            after = replace(after, screen=replace(after.screen, plot=plot))
        elif self.kind == "table":
            after = replace(after, own=replace(after.own, tables=_rekeyed(after.own.tables, old, new)))
        elif self.kind == "entry":
            turn.record(Renamed(self.by, change.new, None, change.old), GM_ONLY)
            after = _with_entry_followed(state, after, change)
        turn.add_all(facts_between(turn.state, after))
        # These refuse a name that the rules could not read.
        if self.kind == "table":
            DefineTable(self.by, write_table(turn.state, turn.state.own.tables[new])).decide(turn.state)
        elif self.kind == "entry":
            follow_entries(turn, turn.state, {old, new})
            give(turn, DefineEntry(self.by, write_own_entry(turn.state, turn.state.own.all_entries[new])))
        _require_no_stage_broken(state, turn.state)
        return turn.facts

    def replacement(self, state: State) -> Replacement:
        old, rivals = _present_name(state, self.kind, self.old)
        new = unique_name(
            self.typed,
            self.kind.replace("entry", "thing"),
            (e for e in rivals if name_key(e) != name_key(old)),
        )
        # A tactic such as “bite weakest” is the entry's, and no longer name.
        tactics = {name_key(f"{old} {word}") for word in CHOOSERS}
        return _InRules(old, new, sparing={*names_in(state), *rivals, new} - tactics)


def followed(value: S, kind: Prepared, change: Replacement) -> S:
    """Returns a state or a stage with the new name wherever it means that thing."""
    value = change.in_struct(value, _HELD_IN[kind])
    for cue in _CUES[kind]:
        cued = Replacement(
            cue + change.old, cue + change.new, sparing=(cue + each for each in change.sparing)
        )
        value = cued.in_struct(value, TYPED_LINES)
    return value


def followed_in_stage(stage: StageEntry, part: str, old: str, new: str) -> StageEntry:
    """Returns the stage with the new name of one of its characters, rooms or timers in all its lines."""
    change = Replacement(old, new, sparing={*names_in(stage), f"stage {stage.name} begins"})
    if part == "timers":
        return followed(stage, "timer", change)
    return change.in_struct(stage, NAMED_IN[part.removesuffix("s")])


class _InRules(Replacement):
    """Also finds a name among a verb's words, which are stored one by one, as in “has fire bolt”."""

    def in_stored(
        self, value: Any, plain: Any, only: Collection[Field] | None = None, field: Field = ""
    ) -> Any:
        if isinstance(value, c.Special) and only and "Special.words" in only:
            changed = super().in_stored(value, plain, only, field)
            # The words after “takes” are kinds of harm.
            if value.words:
                words = " ".join(value.words)
                changed["words"] = (
                    words if value.verb == "takes" else self.in_text(words, as_spelt=False)
                ).split()
            return changed
        return super().in_stored(value, plain, only, field)


def _present_name(state: State, kind: Prepared, typed: str) -> tuple[str, Iterable[str]]:
    """Returns the thing's name as it is spelt, and the names that it may not take."""
    if kind == "table":
        return table_named(state, typed, whole=True).name, [each.name for each in state.own.tables.values()]
    if kind == "timer":
        timers = state.timers.values()
        return pick_named(typed, timers, "timer", whole=True).name, [each.name for each in timers]
    if kind == "stage":
        plot, stage = state.screen.plot, stage_named(state, typed)
        if stage.key in (*plot.begun, plot.cued):
            raise Refusal(f"{stage.name} has begun, and the story's history knows it by that name.")
        return stage.name, [each.name for each in plot.stages.values()]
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


def _rekey_stage(turn: Turn, after: State, old: str) -> None:
    """Stages that are due together begin in their order, so those behind this one are put behind it again."""
    plot = after.screen.plot
    keys = list(plot.stages)
    for key in keys[keys.index(old) :]:
        if key not in plot.begun:
            turn.record(StageSet(key, None), GM_ONLY)
            turn.record(StageSet(plot.stages[key].key, plot.stages[key], key == plot.opening), GM_ONLY)


def _with_entry_followed(before: State, after: State, change: Replacement) -> State:
    old, new = name_key(change.old), name_key(change.new)
    entry, stages = before.own.all_entries[old], before.screen.plot.stages.values()
    npcs = [each.name for each in before.cast()] + [e.name for stage in stages for e in stage.characters]
    # An NPC is often named after its creature, and then a typed line means the NPC.
    if old not in map(name_key, npcs):
        after = change.in_struct(after, TYPED_LINES)
    if entry.lasting or entry.kind != "move":
        after = change.in_struct(after, _AS_A_CONDITION)
    own = after.own
    for each in after.characters.values():
        if name_key(each.details.get(LIKE, "")) == old:
            after = after.with_character(replace(each, details=each.details | {LIKE: change.new}))
    own = replace(
        own, entries=_rekeyed(own.entries, old, new), hidden_entries=_rekeyed(own.hidden_entries, old, new)
    )
    return replace(after, own=own)


def _require_no_stage_broken(before: State, after: State) -> None:
    for key, stage in after.screen.plot.stages.items():
        was_sound = key not in before.screen.plot.stages or is_allowed(vet_stages, before, {key: ""})
        if was_sound and not is_allowed(vet_stages, after, {key: ""}):
            raise Refusal(f"That would break the stage {stage.name}, so change the line there that names it.")


def _rekeyed(things: dict[str, V], old: str, new: str) -> dict[str, V]:
    return {new if key == old else key: each for key, each in things.items()}
