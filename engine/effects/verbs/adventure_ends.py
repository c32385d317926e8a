"""Ending the adventure."""

import re

from engine import consequence as c
from engine.effects.mentions import Mentions
from engine.effects.phrase import WorldPhrase
from engine.effects.verb import Joiner
from engine.mechanics import ending
from engine.turn import Turn
from engine.world.state import State


class AdventureEnds(WorldPhrase):
    name = "adventure"
    pattern = r"(?:the )?adventure is (won|lost)"
    stored_as = (c.EndAdventure,)
    examples = (("the adventure is lost", "Finishes the campaign. It may also be “won”."),)

    def consequence(self, known: Mentions, said: re.Match[str]) -> c.Consequence | None:
        return c.EndAdventure("won" if said[1].lower() == "won" else "lost")

    def line(self, state: State, order: c.EndAdventure, joined: Joiner) -> str:
        return f"the adventure is {order.ending}"

    def carry_out(self, turn: Turn, order: c.EndAdventure) -> None:
        ending.end(turn, order.ending)
