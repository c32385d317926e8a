"""Gaining, losing and handing over items, money and traits."""

import re

from engine import consequence as c
from engine.effects.mentions import Mentions, write_who
from engine.effects.phrase import SheetPhrase, rolled
from engine.mechanics import (
    inventory,
    sheets,
)
from engine.mechanics.amounts import compact, read_amount, signed
from engine.names import figure_key, tidy_name
from engine.sheet import read_trait, write_trait
from engine.turn import Turn
from engine.world.character import Character
from engine.world.state import State
from engine.world.trait import Trait


class HasTrait(SheetPhrase):
    name = "trait"
    pattern = r"(?:(loses? )|gains? )?trait (.+)"
    stored_as = (c.AddTrait, c.RemoveTrait)
    examples = (
        ("Ash trait Lucky +1", "Adds a trait. End with “when applied” if it is not always on."),
        ("Ash loses trait Lucky", "Removes a trait."),
    )

    def consequence(self, known: Mentions, who: c.Who, said: re.Match[str]) -> c.Consequence:
        if said[1]:
            return c.RemoveTrait(who, tidy_name(said[2], "trait"))
        trait = read_trait(said[2])
        return c.AddTrait(who, tidy_name(trait.name, "trait"), trait.modifier, trait.always)

    def predicate(self, state: State, order: c.AddTrait | c.RemoveTrait) -> str:
        if isinstance(order, c.RemoveTrait):
            return f"loses trait {order.name}"
        return f"trait {write_trait(Trait(order.name, order.modifier, order.always))}"

    def apply(self, turn: Turn, character: Character, order: c.AddTrait | c.RemoveTrait) -> None:
        if isinstance(order, c.RemoveTrait):
            sheets.remove_trait(turn, character, order.name)
        else:
            sheets.add_trait(turn, character, order)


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
