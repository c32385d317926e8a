"""Takes the pieces of a file into a campaign that is under way, by the commands that its GM would give."""

from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from engine.commands.command import give, gm_turn
from engine.commands.entries import DefineEntry
from engine.commands.own_rules import DefineFormula
from engine.commands.scenes import ChangeScene, SplitScene
from engine.commands.sheets import DefineMeter, DefineStat
from engine.commands.staging.placing import Placer
from engine.commands.staging.vetting import vet_stages
from engine.commands.tables import DefineTable
from engine.events import Fact
from engine.events.screen import StageSet
from engine.names import figure_key, name_key
from engine.reading.error_paths import at
from engine.reading.meters import read_meter
from engine.reading.notation import sheet_meters, sheet_numbers
from engine.reading.own_entries import TypedEntry
from engine.reading.tables import TypedTable
from engine.scenario.format import Scenario, SceneEntry
from engine.scenario.pieces import Pieces, Rules
from engine.scenario.size import within_budget
from engine.turn import Turn
from engine.turn.seeds import Dice
from engine.world.audience import GM_ONLY
from engine.world.entry_layers import EntryLayers
from engine.world.prepared import StageEntry
from engine.world.state import State


class AddPieces(Struct, frozen=True):
    """Adds all but the pages. NPCs arrive hidden, and a stage's narration must be stored already."""

    by: int | None
    pieces: Pieces
    source: Dice
    moment: int

    def decide(self, state: State) -> list[Fact]:
        turn, pieces = gm_turn(state, self.by, "add from a file", self.source, self.moment), self.pieces
        lacking = _lacking(state, pieces.needs)
        whole = {kind: getattr(lacking, kind) + getattr(pieces, kind) for kind in Rules.__struct_fields__[1:]}
        rules = Rules(lacking.stats | pieces.stats, **whole)
        world = {
            kind: getattr(pieces, kind) for kind in ("scenes", "rooms", "characters", "timers", "stages")
        }
        with within_budget(Scenario("", **whole, **world)):
            # First, since anything else may cue one.
            known = {*state.screen.plot.stages, *(each.key for each in pieces.stages)}
            for stage in pieces.stages:
                turn.record(StageSet(stage.key, _following(stage, known)), GM_ONLY)
            self._define(turn, rules)
            for scene in pieces.scenes:
                with at(scene.name):
                    self._set_scene(turn, scene)
            placer = Placer(turn)
            placer.place(StageEntry("", rooms=pieces.rooms))
            placer.place(StageEntry("", characters=[replace(e, hidden=True) for e in pieces.characters]))
            placer.place(StageEntry("", timers=pieces.timers))
            vet_stages(turn.state, {each.key: f"stages[{n}]" for n, each in enumerate(pieces.stages, 1)})
        return turn.facts

    def _set_scene(self, turn: Turn, scene: SceneEntry) -> None:
        """A scene of the same name keeps whoever is in it."""
        old = next((e for e in turn.state.all_scenes() if name_key(e.name) == name_key(scene.name)), None)
        if old is None:
            give(turn, SplitScene(self.by, scene.name))
            old = turn.state.scene(turn.state.last_id)
        values = {**dict.fromkeys(old.values), **scene.values}
        give(turn, ChangeScene(self.by, old.id, None, scene.free_play, values))

    def _define(self, turn: Turn, rules: Rules) -> None:
        """They may name one another, so each is there by its name before any is read in full."""
        for name, value in rules.stats.items():
            with at("stats"):
                give(turn, DefineStat(self.by, name, value))
        for meter in rules.meters:
            if figure_key(meter.name) not in sheet_meters(turn.state):
                with at(meter.name):
                    give(turn, DefineMeter(self.by, read_meter(turn.state, replace(meter, thresholds=[]))))
        for table in rules.tables:
            if name_key(table.name) not in turn.state.own.tables:
                with at(table.name):
                    give(
                        turn,
                        DefineTable(
                            self.by, TypedTable(table.name, ["Nothing"], players_see=table.players_see)
                        ),
                    )
        for each in rules.entries:
            if name_key(each.name) not in EntryLayers(turn.state):
                bare = TypedEntry(
                    each.name, each.kind, tags=each.tags, figures=each.figures, hidden=each.hidden
                )
                with at(each.name):
                    give(turn, DefineEntry(self.by, bare))
        for meter in rules.meters:
            with at(meter.name):
                give(turn, DefineMeter(self.by, read_meter(turn.state, meter)))
        for kind, listed in (
            (DefineFormula, rules.formulas),
            (DefineTable, rules.tables),
            (DefineEntry, rules.entries),
        ):
            for rule in listed:
                with at(rule.name):
                    give(turn, kind(self.by, rule))  # type: ignore[arg-type]


def already_there(state: State, pieces: Pieces) -> list[str]:
    """The names of the things that these pieces would replace. An NPC replaces nobody: it gets a number."""
    return [name for name in pieces.stats if figure_key(name) in state.screen.stats] + [
        each.name
        for kind, present in _present(state).items()
        for each in getattr(pieces, kind)
        if figure_key(each.name) in present
    ]


def _present(state: State) -> dict[str, set[str]]:
    names: dict[str, Collection[str]] = {
        "meters": sheet_meters(state),
        "formulas": state.own.formulas,
        "tables": state.own.tables,
        "entries": EntryLayers(state),
        "rooms": [name for _, name in state.all_room_names()],
        "timers": [each.name for each in state.timers.values()],
        "scenes": [each.name for each in state.all_scenes()],
        "stages": state.screen.plot.stages,
    }
    return {kind: set(map(figure_key, each)) for kind, each in names.items()}


def _lacking(state: State, needs: Rules) -> Rules:
    present, figures = _present(state), sheet_numbers(state) | sheet_meters(state)
    present["formulas"] |= figures | {f"max_{name}" for name in sheet_meters(state)}
    return Rules(
        {name: value for name, value in needs.stats.items() if figure_key(name) not in figures},
        **{
            kind: [each for each in getattr(needs, kind) if figure_key(each.name) not in present[kind]]
            for kind in Rules.__struct_fields__[1:]
        },
    )


def _following(stage: StageEntry, known: Collection[str]) -> StageEntry:
    """A stage that followed only stages which this campaign lacks waits for the GM."""
    after = [name for name in stage.after if name_key(name) in known]
    return replace(stage, after=after, when=stage.when if after or not stage.after else [])
