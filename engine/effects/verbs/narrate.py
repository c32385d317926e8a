"""Adding a sentence to the turn's story."""

from engine.consequence import NARRATE, Special
from engine.effects.play import Play
from engine.effects.verb import Joiner, Line, Verb, Whom
from engine.effects.verbs.tell_gm import with_figures
from engine.refusal import Refusal


class Narrate(Verb):
    name = NARRATE
    examples = (("narrate: [[2d6]] bats burst from the roof.", "A sentence for all who see it happen."),)

    def read(self, line: Line) -> Special | None:
        if line.what.lower() != self.name:
            return None
        if not line.rest:
            raise Refusal("Write the sentence after “narrate:”.")
        return Special(self.name, words=(line.rest,))

    def write(self, effect: Special, joined: Joiner) -> tuple[str, str]:
        return self.name, effect.words[0]

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        play.turn.narrate(with_figures(play, effect.words[0]), *whom)
