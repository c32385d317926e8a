"""Making a roll or an attempt fail that was about to succeed."""

from engine.consequence import Special
from engine.effects.attempts import FOILED
from engine.effects.play import Play
from engine.effects.using import WORSENED
from engine.effects.verb import Verb, Whom


class Foils(Verb):
    name = "foils"
    examples = (
        ("Ash foils", "Under “on threat” or “on attempt”, the other fails, even with a critical."),
        ("Ash foils 1d6", "Under “on threat”, the roll against them is so much worse, and is judged again."),
    )
    is_done_by_subject = True

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        for each in whom:
            if effect.amount is None:
                play.turn.tallies[FOILED, each.id] = 1
            else:
                play.turn.tallies[WORSENED, each.id] += max(play.rolled(effect.amount), 0)
