"""Adding and removing traits."""

import re

from engine import consequence as c
from engine.effects.mentions import Mentions
from engine.effects.phrase import SheetPhrase
from engine.mechanics import sheets
from engine.names import tidy_name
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
