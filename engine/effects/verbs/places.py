"""Moving between rooms, locking doors and making noise."""

import re

from engine import consequence as c
from engine.effects.mentions import Mentions, write_door, write_room
from engine.effects.phrase import SheetPhrase, WorldPhrase, everyone_meant, for_each
from engine.effects.verb import Joiner
from engine.events.world import Moved
from engine.mechanics import (
    room_secrets,
    rooms,
    sight,
    wandering,
)
from engine.turn import Turn
from engine.world.state import State


class MovesTo(SheetPhrase):
    name = "moves to"
    pattern = r"(?:moves?|goes|go) to (.+)"
    stored_as = (c.MoveTo,)
    examples = (("Ash moves to Hall", "Moves someone to any room, whatever the doors."),)

    def consequence(self, known: Mentions, who: c.Who, said: re.Match[str]) -> c.Consequence:
        return c.MoveTo(who, known.room(said[1]))

    def predicate(self, state: State, order: c.MoveTo) -> str:
        return f"moves to {write_room(state, order.room)}"

    def carry_out(self, turn: Turn, order: c.MoveTo) -> None:
        """None of a party sees the others go somewhere unknown, and what they find is told once, to all."""
        party, room = everyone_meant(turn, order.who), order.room
        if len(party) < 2:
            for_each(turn, order.who, lambda each: rooms.enter(turn, each, turn.state.room(room)))
            return
        rooms.reveal_room(turn, turn.state.room(room), party, True)
        room_secrets.learn_name(turn, room)
        movers = [each for each in party if each.room != room]
        for character in movers:
            turn.record(Moved(character.id, room), character.audience)
        sight.refresh(turn)
        for character in movers:
            turn.ruleset.entered(turn, turn.sheet(character), turn.state.rooms[room])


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
