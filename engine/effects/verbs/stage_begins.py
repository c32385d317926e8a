"""Cueing a prepared stage."""

import re

from engine import consequence as c
from engine.effects.mentions import Mentions
from engine.effects.phrase import WorldPhrase
from engine.effects.verb import Joiner
from engine.mechanics import cues
from engine.turn import Turn
from engine.world.state import State


class StageBegins(WorldPhrase):
    name = "stage"
    pattern = r"stage (.+) begins"
    stored_as = (c.CueStage,)
    examples = (("stage Ambush begins", "Begins a prepared stage when the turn ends."),)

    def consequence(self, known: Mentions, said: re.Match[str]) -> c.Consequence | None:
        return c.CueStage(cues.stage_named(known.state, said[1]).name)

    def line(self, state: State, order: c.CueStage, joined: Joiner) -> str:
        return f"stage {order.name} begins"

    def carry_out(self, turn: Turn, order: c.CueStage) -> None:
        cues.cue(turn, order.name)
