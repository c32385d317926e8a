"""Verbs for wear on an item, drink and loads."""

import re

from engine.effects.phrase import SheetPhrase
from engine.mechanics.inventory import carried
from engine.rulesets.forge import drink, exertion, gear
from engine.rulesets.forge.scales import UNITS
from engine.turn import Turn
from engine.world.character import Character
from engine.world.limits import within


class Wears(SheetPhrase):
    name = "wears"
    pattern = r"(?P<item>.+) (?P<verb>wears|mends) (?P<amount>[0-9]{1,6})"
    examples = (("Ash's Tanto wears 20", "Takes that from an item's own Trauma. “mends” gives it back."),)

    def perform(self, turn: Turn, character: Character, said: re.Match[str]) -> None:
        item, sign = carried(character, said["item"]), 1 if said["verb"].lower() == "wears" else -1
        stands = gear.wear(turn, character, item, sign * int(said["amount"]))
        turn.narrate(f"{character.name}'s {gear.short_name(item)} {stands}.", character)


class Drinks(SheetPhrase):
    name = "drinks"
    pattern = r"drinks? (?P<count>[0-9]{1,6})"
    examples = (("Ash drinks 3", "Each is −10 for an hour, past what PE absorbs."),)

    def vet(self, said: re.Match[str]) -> None:
        within(int(said["count"]), "The drinks", 1, 100)

    def perform(self, turn: Turn, character: Character, said: re.Match[str]) -> None:
        drink.swallow(turn, character, int(said["count"]))


class Carries(SheetPhrase):
    name = "carries"
    pattern = rf"(?P<verb>carry|carries|press|presses) (?P<weight>[0-9]{{1,6}}) ?(?P<unit>{'|'.join(UNITS)})"
    examples = (("Ash carries 180 lb", "Sets the load, in lb or kg. “presses” is a weight held overhead."),)

    def perform(self, turn: Turn, character: Character, said: re.Match[str]) -> None:
        weight, unit = int(said["weight"]), UNITS[said["unit"].lower()]
        burden = exertion.PRESS if said["verb"].lower().startswith("p") else exertion.LOAD
        exertion.bear(turn, character, burden, weight, unit)
        turn.narrate(f"{character.name}'s {burden} is {weight} {unit}.", character)
