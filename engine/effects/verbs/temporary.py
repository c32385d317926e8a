"""Temporary points, which harm takes first."""

import re

from engine import consequence as c
from engine.effects.harm import TEMPORARY
from engine.effects.mentions import Mentions
from engine.effects.phrase import SheetPhrase, rolled
from engine.events.sheet import MeterSet
from engine.mechanics.amounts import AMOUNT, compact, read_amount
from engine.turn import Turn
from engine.world.character import Character
from engine.world.meter import Meter
from engine.world.state import State


class Temporary(SheetPhrase):
    name = "temporary"
    pattern = rf"(?:gains?|gets?) ({AMOUNT}) temp(?:orary)? ?(?:hp|hit points?|health|points?)"
    stored_as = (c.GainTemporary,)
    examples = (
        ("Ash gains 5 temporary points", "Harm takes these first. They do not add up: the most counts."),
    )

    def consequence(self, known: Mentions, who: c.Who, said: re.Match[str]) -> c.Consequence:
        return c.GainTemporary(who, read_amount(said[1]))

    def predicate(self, state: State, order: c.GainTemporary) -> str:
        return f"gains {compact(order.amount)} temporary points"

    def apply(self, turn: Turn, character: Character, order: c.GainTemporary) -> None:
        amount = rolled(turn, character, order.amount, "temporary points")
        old = character.meters.get(TEMPORARY)
        if amount > (old.value if old else 0):
            turn.record(
                MeterSet(character.id, TEMPORARY, Meter(TEMPORARY, amount, amount)), character.audience
            )
