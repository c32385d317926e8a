"""Putting an NPC on the party's side, or taking it off."""

import re

from engine.consequence import Special
from engine.effects.play import Play
from engine.effects.verb import Line, Verb, Whom
from engine.refusal import Refusal
from engine.world.character import ALLY


class Sides(Verb):
    name = "sides"
    examples = (
        ("Guard sides with the party", "The NPC is an ally, and its tactic turns on the party's foes."),
        ("Guard sides against the party", "It is a foe again."),
    )
    is_done_by_subject = True

    def read(self, line: Line) -> Special | None:
        m = re.fullmatch(r"sides? (with|against) the party", line.what, re.I)
        return Special(self.name, words=(m[1].lower(), "the", "party")) if m else None

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        turn, joins = play.turn, effect.words[0] == "with"
        for each in map(turn.sheet, whom):
            if not each.is_npc:
                raise Refusal(f"{each.name} is a player's character, and only an NPC changes sides.")
            if joins != (ALLY in each.marks):
                turn.mark(each, ALLY, joins or None)
                if not each.is_out:
                    turn.narrate(f"{each.name} {'sides with' if joins else 'turns against'} the party.", each)
