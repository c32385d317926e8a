"""Rolling on a GM's table."""

import re

from engine import consequence as c
from engine.effects.mentions import Mentions
from engine.effects.phrase import SheetPhrase, WorldPhrase
from engine.mechanics import tables
from engine.names import matching, split_modifier
from engine.turn import Turn
from engine.world.character import Character
from engine.world.limits import within
from engine.world.state import State


class RollsOn(SheetPhrase):
    name = "rolls on"
    pattern = r"rolls? (?:on )?([^-+=].*)"
    stored_as = (c.RollTable,)
    examples = (("Ash rolls on Loot", "Rolls on one of your tables."),)

    def consequence(self, known: Mentions, who: c.Who, said: re.Match[str]) -> c.Consequence:
        typed, modifier = split_modifier(said[1])
        if not matching(typed, {key: key for key in known.state.own.tables}):
            typed = re.sub(r"^the | table$", "", typed, flags=re.I)
        return c.RollTable(who, tables.table_named(known.state, typed).name, within(modifier, "A modifier"))

    def predicate(self, state: State, order: c.RollTable) -> str:
        return f"rolls on {order.name}" + (f" {order.modifier:+}" if order.modifier else "")

    def carry_out(self, turn: Turn, order: c.RollTable) -> None:
        if order.who == c.SELF and turn.subject is None:
            self.apply(turn, None, order)
        else:
            super().carry_out(turn, order)

    def apply(self, turn: Turn, character: Character | None, order: c.RollTable) -> None:
        tables.roll_on(
            turn, tables.table_named(turn.state, order.name, whole=True), character, order.modifier
        )


class RollOn(WorldPhrase):
    name = "roll on"
    pattern = r"rolls? on (.+)"
    examples = (("roll on Loot", "Needs nobody to roll."),)

    def consequence(self, known: Mentions, said: re.Match[str]) -> c.Consequence | None:
        return RollsOn().consequence(known, c.SELF, said)
