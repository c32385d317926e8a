"""Finds a prepared stage, and cues it to begin when the turn ends."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.audience import GM_ONLY
from engine.events.screen import StageCued
from engine.names import pick
from engine.state import State
from engine.world.prepared import StageEntry

if TYPE_CHECKING:
    from engine.turn import Turn


def stage_named(state: State, name: str) -> StageEntry:
    stages = state.screen.plot.stages
    return stages[pick(name, {key: each.name for key, each in stages.items()}, "stage", whole=True)]


def cue(turn: Turn, name: str) -> None:
    turn.record(StageCued(stage_named(turn.state, name).key), GM_ONLY)
