"""Gaining and losing items and money."""

import re

from engine import consequence as c
from engine.effects.mentions import Mentions
from engine.effects.phrase import SheetPhrase, rolled
from engine.mechanics import inventory
from engine.mechanics.amounts import compact, read_amount, signed
from engine.names import figure_key, tidy_name
from engine.turn import Turn
from engine.world.character import Character
from engine.world.state import State


class Gains(SheetPhrase):
    name = "gains"
    pattern = r"(gains?|gets?|loses?) (?:((?:[0-9(@]|d[0-9%])\S*) )?(.+)"
    stored_as = (c.ChangeItems, c.ChangeMoney)
    examples = (
        ("Ash gains 2 Rope", "Gives items. “loses” takes them."),
        ("Ash loses 5 money", "Takes money. “gains” gives it."),
    )

    def consequence(self, known: Mentions, who: c.Who, said: re.Match[str]) -> c.Consequence:
        amount = read_amount(("-" if said[1].lower().startswith("lose") else "") + (said[2] or "1"))
        if known.is_money(said[3]):
            return c.ChangeMoney(who, amount)
        if figure_key(said[3]) in known.figures(who)[0]:
            return c.ChangeMeter(who, figure_key(said[3]), amount)
        return c.ChangeItems(who, tidy_name(said[3], "item's name"), amount)

    def predicate(self, state: State, order: c.ChangeItems | c.ChangeMoney) -> str:
        amount, what = compact(signed(order.amount)), getattr(order, "name", "money")
        return f"{'loses' if amount[0] == '-' else 'gains'} {amount[1:]} {what}"

    def apply(self, turn: Turn, character: Character, order: c.ChangeItems | c.ChangeMoney) -> None:
        if isinstance(order, c.ChangeMoney):
            inventory.change_money(turn, character, rolled(turn, character, order.amount, "money"))
        else:
            inventory.change_items(
                turn, character, order.name, rolled(turn, character, order.amount, "items")
            )
