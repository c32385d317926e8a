"""Locking and unlocking doors."""

import re

from engine import consequence as c
from engine.effects.mentions import Mentions, write_door
from engine.effects.phrase import WorldPhrase
from engine.effects.verb import Joiner
from engine.mechanics import rooms
from engine.turn import Turn
from engine.world.state import State


class Lock(WorldPhrase):
    name = "lock"
    pattern = r"(lock|unlock) (?:door )?(.+ to .+)"
    stored_as = (c.Lock,)
    examples = (("lock Yard to Hall", "Locks a door."), ("unlock Yard to Hall", "Opens it."))

    def consequence(self, known: Mentions, said: re.Match[str]) -> c.Consequence | None:
        return c.Lock(known.door(said[2]), said[1].lower() == "lock")

    def line(self, state: State, order: c.Lock, joined: Joiner) -> str:
        return f"{'lock' if order.locked else 'unlock'} {write_door(state, order.rooms)}"

    def carry_out(self, turn: Turn, order: c.Lock) -> None:
        rooms.lock(turn, rooms.door_of(turn.state, order.rooms), order.locked)
