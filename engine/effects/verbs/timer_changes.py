"""Delaying, hastening and stopping a timer."""

import re

from engine import consequence as c
from engine.effects.mentions import Mentions
from engine.effects.phrase import WorldPhrase
from engine.effects.verb import Joiner
from engine.mechanics import timers
from engine.mechanics.amounts import compact, read_amount, signed
from engine.turn import Turn
from engine.world.state import State


class TimerChanges(WorldPhrase):
    name = "timer changes"
    pattern = r"timer (.+?) (?:stops|([-+] ?\S+))"
    stored_as = (c.ShiftTimer, c.StopTimer)
    examples = (
        ("timer Bomb +1", "Delays a timer. A minus hastens it."),
        ("timer Bomb stops", "Ends a timer without firing it."),
    )

    def consequence(self, known: Mentions, said: re.Match[str]) -> c.Consequence | None:
        name = known.timer_name(said[1])
        return c.ShiftTimer(name, read_amount(said[2])) if said[2] else c.StopTimer(name)

    def line(self, state: State, order: c.ShiftTimer | c.StopTimer, joined: Joiner) -> str:
        change = compact(signed(order.amount)) if isinstance(order, c.ShiftTimer) else "stops"
        return f"timer {order.name} {change}"

    def carry_out(self, turn: Turn, order: c.ShiftTimer | c.StopTimer) -> None:
        timer = timers.named(turn.state, order.name)
        if isinstance(order, c.ShiftTimer):
            timers.shift(turn, timer, order.amount)
        else:
            timers.stop(turn, timer)
