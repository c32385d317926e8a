"""Showing and hiding NPCs, rooms, doors and timers."""

import re
from typing import get_args

from engine import consequence as c
from engine.effects.mentions import Mentions, write_door, write_room, write_who
from engine.effects.phrase import WorldPhrase, everyone_meant, for_each
from engine.effects.verb import Joiner
from engine.mechanics import rooms, sight, timers
from engine.turn import Turn
from engine.world.state import State

Order = c.RevealCharacter | c.RevealRoom | c.RevealDoor | c.RevealTimer


class Reveal(WorldPhrase):
    name = "reveal"
    pattern = r"(reveal|hide) (.+)"
    stored_as = get_args(Order)
    examples = (
        ("hide Guard", "Hides an NPC. “reveal” shows it."),
        ("reveal room Hall to Ash", "Puts a room on someone's map; with no “to”, on the party's."),
        ("reveal door Yard to Hall for Ash", "Shows a secret door; with no “for”, to the party."),
        ("reveal timer Bomb", "Shows a timer. “hide” hides it."),
    )

    def consequence(self, known: Mentions, said: re.Match[str]) -> c.Consequence | None:
        shown, what = said[1].lower() == "reveal", said[2]
        if m := re.fullmatch(r"timer (.+)", what, re.I):
            return c.RevealTimer(known.timer_name(m[1]), shown)
        if m := re.fullmatch(r"door (.+? to .+?)(?: (?:for|from) (.+))?", what, re.I):
            return c.RevealDoor(known.who(m[2] or c.PARTY), known.door(m[1]), shown)
        if m := re.fullmatch(r"room (.+)", what, re.I):
            split = re.fullmatch(r"(.+) (?:to|for|from) (.+)", m[1], re.I)
            room, who = (m[1], c.PARTY) if not split or known.rooms_called(m[1]) else split.groups()
            return c.RevealRoom(known.who(who), known.room(room), shown)
        return c.RevealCharacter(known.who(what), shown)

    def line(self, state: State, order: Order, joined: Joiner) -> str:
        verb = "reveal" if order.shown else "hide"
        match order:
            case c.RevealTimer(name):
                return f"{verb} timer {name}"
            case c.RevealRoom(who, room):
                return f"{verb} room {write_room(state, room)} for {write_who(state, who)}"
            case c.RevealDoor(who, pair):
                return f"{verb} door {write_door(state, pair)} for {write_who(state, who)}"
        return f"{verb} {write_who(state, order.who)}"

    def carry_out(self, turn: Turn, order: Order) -> None:
        match order:
            case c.RevealTimer(name, shown):
                timers.reveal(turn, timers.named(turn.state, name), shown)
            case c.RevealRoom(who, room, shown):
                rooms.reveal_room(turn, turn.state.room(room), everyone_meant(turn, who), shown)
            case c.RevealDoor(who, pair, shown):
                rooms.reveal_door(turn, rooms.door_of(turn.state, pair), everyone_meant(turn, who), shown)
            case c.RevealCharacter(who):
                for_each(turn, who, lambda each: sight.reveal(turn, each, order.shown))
