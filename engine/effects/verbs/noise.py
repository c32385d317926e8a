"""Making a noise that carries through rooms."""

import re

from engine import consequence as c
from engine.effects.mentions import Mentions, write_room
from engine.effects.phrase import WorldPhrase, everyone_meant
from engine.effects.verb import Joiner
from engine.mechanics import wandering
from engine.turn import Turn
from engine.world.state import State


class Noise(WorldPhrase):
    name = "noise"
    pattern = r"noise ([0-9]{1,9})(?: in (.+))?"
    stored_as = (c.MakeNoise,)
    examples = (("noise 2 in Hall", "A noise that carries so many rooms."),)

    def consequence(self, known: Mentions, said: re.Match[str]) -> c.Consequence | None:
        return c.MakeNoise(int(said[1]), known.room(said[2]) if said[2] else None)

    def line(self, state: State, order: c.MakeNoise, joined: Joiner) -> str:
        return f"noise {order.amount}" + (
            "" if order.room is None else f" in {write_room(state, order.room)}"
        )

    def carry_out(self, turn: Turn, order: c.MakeNoise) -> None:
        room = everyone_meant(turn, c.SELF)[0].room if order.room is None else order.room
        wandering.make_noise(turn, room, order.amount)
