"""Handing over items and money."""

import re

from engine import consequence as c
from engine.effects.mentions import Mentions, write_who
from engine.effects.phrase import SheetPhrase
from engine.mechanics import inventory
from engine.names import tidy_name
from engine.turn import Turn
from engine.world.character import Character
from engine.world.state import State


class Gives(SheetPhrase):
    name = "gives"
    pattern = r"gives? (?:([0-9]{1,9}) )?(.+) to (.+)"
    stored_as = (c.HandOver,)
    examples = (("Ash gives 1 Rope to Guard", "Hands over items or money."),)

    def consequence(self, known: Mentions, who: c.Who, said: re.Match[str]) -> c.Consequence:
        item = None if known.is_money(said[2]) else tidy_name(said[2], "item's name")
        return c.HandOver(who, known.named(said[3], known.cast, "character"), item, int(said[1] or 1))

    def predicate(self, state: State, order: c.HandOver) -> str:
        return f"gives {order.amount} {order.name or 'money'} to {write_who(state, order.to)}"

    def apply(self, turn: Turn, character: Character, order: c.HandOver) -> None:
        inventory.hand_over(turn, character, turn.state.character(order.to), order.name, order.amount)
