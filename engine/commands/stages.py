"""Preparing stages behind the screen, and dropping one into the game."""

from msgspec import Struct

from engine.commands.command import gm_turn
from engine.commands.staging import beginning
from engine.commands.staging.vetting import vet_stages
from engine.events import Fact
from engine.events.screen import StageSet
from engine.mechanics.cues import stage_named
from engine.names import name_key
from engine.refusal import Refusal
from engine.turn.seeds import Dice
from engine.world.audience import GM_ONLY
from engine.world.prepared import StageEntry
from engine.world.state import State


class PrepareStage(Struct, frozen=True):
    """Adds the stage, or replaces the one of that name."""

    by: int | None
    stage: StageEntry

    def decide(self, state: State) -> list[Fact]:
        turn = gm_turn(state, self.by, "prepare a stage")
        turn.record(StageSet(self.stage.key, self.stage), GM_ONLY)
        vet_stages(turn.state, {self.stage.key: ""})
        return turn.facts


class DiscardStage(Struct, frozen=True):
    """Removes a prepared stage. What it has already put into the game stays there."""

    by: int | None
    name: str

    def decide(self, state: State) -> list[Fact]:
        turn, stage = gm_turn(state, self.by, "discard a stage"), stage_named(state, self.name)
        for other in state.screen.plot.stages.values():
            if other is not stage and stage.key in map(name_key, other.after):
                raise Refusal(f"{other.name} comes after {stage.name}. Change that first.")
        turn.record(StageSet(stage.key, None), GM_ONLY)
        if stage.key == state.screen.plot.offering:
            beginning.offer(turn, (), only=False)
        return turn.facts


class BeginStage(Struct, frozen=True):
    by: int | None
    name: str
    source: Dice
    moment: int

    def decide(self, state: State) -> list[Fact]:
        turn = gm_turn(state, self.by, "begin a stage", self.source, self.moment)
        beginning.begin(turn, stage_named(state, self.name))
        return turn.facts
