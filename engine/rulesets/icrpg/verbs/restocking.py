"""The GM refills what a character has emptied, as aboard a ship."""

import re

from engine.effects.phrase import SheetPhrase
from engine.rulesets.icrpg import holdings
from engine.turn import Turn
from engine.world.character import Character


class Restock(SheetPhrase):
    name = "restock"
    pattern = r"restocks?"
    examples = (("party restocks", "Refills empty guns, quivers, kits and grenade slings."),)

    def perform(self, turn: Turn, character: Character, said: re.Match[str]) -> None:
        for name in character.items:
            turn.mark(character, holdings.mark_of(holdings.EMPTY, name), None)
            if (entry := holdings.entry_named(turn.state, name)) and holdings.is_weapon(entry):
                holdings.store(turn, character, entry, 0)
        turn.narrate(f"{character.name} restocks.", character)
