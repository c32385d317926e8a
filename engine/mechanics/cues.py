"""Finds a prepared stage, and cues it to begin when the turn ends."""

from engine.events.screen import StageCued
from engine.mechanics.scene_values import scenes_meant
from engine.names import pick_named
from engine.turn import Turn
from engine.world.audience import GM_ONLY
from engine.world.prepared import StageEntry
from engine.world.state import State


def stage_named(state: State, name: str) -> StageEntry:
    return pick_named(name, state.screen.plot.stages.values(), "stage", whole=True)


def cue(turn: Turn, name: str) -> None:
    scenes = scenes_meant(turn)
    scene = scenes[0].id if turn.state.is_apart and len(scenes) == 1 else None
    turn.record(StageCued(stage_named(turn.state, name).key, scene), GM_ONLY)
