"""Laying traps and glyphs, and the GM springing a trap."""

import re

from engine.consequence import ChangeItems, Special
from engine.effects.phrase import SheetPhrase
from engine.effects.play import Play
from engine.effects.verb import Verb, Whom
from engine.names import pick
from engine.rulesets.icrpg import snares
from engine.rulesets.icrpg.holdings import GLYPH, held
from engine.rulesets.icrpg.snares import Snare
from engine.rulesets.icrpg.spots import spot_of
from engine.rulesets.icrpg.verbs.gear import preferred
from engine.turn import Turn
from engine.world.character import Character


class Lays(Verb):
    name = "lays"
    help = "Leaves a trap, or a “glyph” of the spell named after “with”, where the target or the user stands."
    words = ("glyph",)

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        turn, user = play.turn, play.user
        if not effect.words:
            snares.lay(turn, Snare(user.id, spot_of(play.target or user)))
            return
        spells = [each for each in held(turn.state, user) if each.kind == "spell" and each.use]
        spell = preferred(play, spells, f"{user.name} knows no spell to put in a glyph.")
        if spell.use and spell.use.aim == "foe":
            snares.lay(turn, Snare(user.id, spot_of(user), spell.name))
            turn.narrate(f"{user.name} etches a glyph of {spell.name} into the ground.", user)
        else:
            turn.do(ChangeItems(user.id, f"{GLYPH} {spell.name}"))


class SpringTrap(SheetPhrase):
    name = "trap"
    pattern = r"springs? (?:a |the )?trap on (.+)"
    examples = (("Ash springs a trap on Goblin", "Weapon effort, with whatever Ash adds to traps."),)

    def perform(self, turn: Turn, character: Character, said: re.Match[str]) -> None:
        """It uses up one that the character has laid in that room, if there is one."""
        names = {each.id: each.name for each in turn.state.cast()}
        victim = turn.state.characters[pick(said[1], names, "character")]
        laid = (each for each in snares.snares_in(turn.state, victim.scene) if each.spot.has_in_room(victim))
        own = (each for each in laid if each.owner == character.id and not each.spell)
        snares.spring(turn, next(own, Snare(character.id, spot_of(victim))), victim)
