"""The GM has someone searched for what they are hiding."""

import re

from engine.effects.phrase import SheetPhrase
from engine.effects.play import Play
from engine.english import in_a_list
from engine.rulesets.icrpg import checks, holdings, house_rules
from engine.rulesets.icrpg.in_force import IcrpgPassives
from engine.rulesets.icrpg.terms import HERO_COIN
from engine.turn import Turn
from engine.world.character import Character
from engine.world.entry import Entry


class Searched(SheetPhrase):
    name = "searched"
    pattern = r"(?:is|are) searched"
    examples = (("Ash is searched", "A DEX check for stealth hides Ash's loot, except what is too big."),)

    def perform(self, turn: Turn, character: Character, said: re.Match[str]) -> None:
        found = []
        if not IcrpgPassives(turn.state, character).find("secure"):
            hiding = Play(turn, Entry("Hiding loot"), character.id, tags={"stealth"})
            hidden = checks.check(hiding, "dex", "hiding loot")
            for name in character.items:
                entry = holdings.entry_named(turn.state, name) or Entry(name, "item")
                is_loot = entry.kind == "item" and name != HERO_COIN and "concealed" not in entry.tags
                if is_loot and ("conspicuous" in entry.tags or not hidden):
                    found.append(name)
        outcome = f"A search of {character.name} turns up {in_a_list(found) or 'nothing'}."
        turn.narrate(house_rules.SEARCHES.mark(outcome), character)
