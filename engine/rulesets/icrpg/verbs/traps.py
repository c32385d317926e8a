"""The GM springs a character's trap."""

import re

from engine.effects.phrase import SheetPhrase
from engine.effects.play import Play
from engine.effects.running import run
from engine.names import pick
from engine.rulesets.icrpg import book_lists, groups, holdings
from engine.turn import Turn
from engine.world.character import Character


class SpringTrap(SheetPhrase):
    name = "trap"
    pattern = r"springs? (?:a |the )?trap on (.+)"
    examples = (("Ash springs a trap on Goblin", "Weapon effort, with whatever Ash adds to traps."),)

    def perform(self, turn: Turn, character: Character, said: re.Match[str]) -> None:
        victim = pick(said[1], {each.id: each.name for each in turn.state.cast()}, "character")
        entry = book_lists.catalogue()["sprung trap"]
        play = Play(turn, entry, character.id, (victim,), holdings.tags_of(entry))
        groups.widen(play)
        run(play, entry.use.success if entry.use else ())
