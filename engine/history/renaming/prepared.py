"""A state with a new name for a table, an entry, a timer, a stage, a stat or a meter, in every rule too."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from engine import consequence as c
from engine.effects.creatures import LIKE
from engine.events.dictionaries import put, rekeyed
from engine.events.names import Prepared, PreparedRenamed
from engine.events.screen import StageRekeyed
from engine.history.renaming.changes import facts_between
from engine.history.renaming.fields import NAMED_IN, TYPED_LINES
from engine.history.renaming.figures import FIGURE_WORD_OF, figure_replacement, with_uses_renamed
from engine.history.renaming.known_names import names_in
from engine.history.renaming.replacement import Field, Replacement
from engine.moves.own import CHOOSERS
from engine.names import name_key
from engine.refusal import Refusal
from engine.turn import Turn
from engine.world.audience import GM_ONLY
from engine.world.entry import called
from engine.world.prepared import StageEntry
from engine.world.state import State

S = TypeVar("S", bound=Struct)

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


def replacement_for(
    state: State, kind: Prepared, old: str, new: str, rivals: Iterable[str] = ()
) -> Replacement:
    if kind == "figure":
        return figure_replacement(state, old, new)
    # A tactic such as “bite weakest” is the entry's, and no longer name.
    tactics = {name_key(f"{old} {word}") for word in CHOOSERS}
    return _InRules(old, new, sparing={*names_in(state), *rivals, new} - tactics)


def renamed(state: State, kind: Prepared, change: Replacement) -> State:
    old, new = name_key(change.old), name_key(change.new)
    if kind == "figure":
        return change.in_struct(state)
    if kind == "entry":
        return _with_entry_renamed(state, change)
    after = followed(state, kind, change)
    if kind == "table":
        return replace(after, own=replace(after.own, tables=rekeyed(after.own.tables, old, new)))
    return StageRekeyed(old, new).apply(after) if kind == "stage" else after


def record_renaming(turn: Turn, note: PreparedRenamed, after: State) -> None:
    """Records the events that lead to `after`, which is the turn's state with this rename."""
    old, new = name_key(note.old), name_key(note.new)
    if note.kind == "stage" and old != new and old in turn.state.screen.plot.stages:
        turn.record(StageRekeyed(old, new), GM_ONLY)
    turn.add_all(facts_between(turn.state, after))


def renamed_again(state: State, note: PreparedRenamed) -> State:
    """Makes a rename in a game that a retcon has rewound, where something else may still have the name."""
    timers, stages = {name_key(each.name) for each in state.timers.values()}, state.screen.plot.stages
    taken: Collection[str] = timers if note.kind == "timer" else stages if note.kind == "stage" else ()
    if len({name_key(note.old), name_key(note.new)}.intersection(taken)) < 2:
        with suppress(Refusal):
            free = _without_figure(state, note.new) if note.kind == "figure" else state
            return renamed(free, note.kind, replacement_for(free, note.kind, note.old, note.new))
    return state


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
                new = self.in_text(words, as_spelt=False)
                is_kept = new == words or value.verb == "takes" or value.verb in FIGURE_WORD_OF
                changed["words"] = plain["words"] if is_kept else new.split()
            return changed
        return super().in_stored(value, plain, only, field)


def _with_entry_renamed(before: State, change: Replacement) -> State:
    old, new = name_key(change.old), name_key(change.new)
    after = followed(with_uses_renamed(before, change.old, change.new), "entry", change)
    entry, stages = before.own.all_entries.get(old), before.screen.plot.stages.values()
    npcs = [each.name for each in before.cast()] + [e.name for stage in stages for e in stage.characters]
    # An NPC is often named after its creature, and then a typed line means the NPC.
    if old not in map(name_key, npcs):
        after = change.in_struct(after, TYPED_LINES)
    if entry and (entry.lasting or entry.kind != "move"):
        after = change.in_struct(after, _AS_A_CONDITION)
    # The timer of an effect that comes later is named after its entry.
    for key, timer in after.timers.items():
        if name_key(timer.name) == called(old) and after.values_of(key):
            after = replace(after, timers=after.timers | {key: replace(timer, name=called(change.new))})
    own = after.own
    for each in after.characters.values():
        if name_key(each.details.get(LIKE, "")) == old:
            after = after.with_character(replace(each, details=each.details | {LIKE: change.new}))
    shown, hidden = (rekeyed(each, old, new) for each in (own.entries, own.hidden_entries))
    return replace(after, own=replace(own, entries=shown, hidden_entries=hidden))


def _without_figure(state: State, name: str) -> State:
    """The GM had to remove the figure that had this name before giving the name to another."""
    screen, formulas = state.screen, state.own.formulas
    for each in state.characters.values():
        if name in each.stats or name in each.meters:
            bare = replace(each, stats=put(each.stats, name, None), meters=put(each.meters, name, None))
            state = state.with_character(bare)
    rules = {key: left for key, each in screen.meter_rules.items() if (left := put(each, name, None))}
    return replace(
        state,
        screen=replace(screen, stats=put(screen.stats, name, None), meter_rules=rules),
        own=replace(state.own, formulas={key: each for key, each in formulas.items() if each.name != name}),
    )
