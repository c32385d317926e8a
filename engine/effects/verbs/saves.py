"""A saving throw."""

import re

from engine.consequence import Save
from engine.effects import rolls
from engine.effects.play import Play
from engine.effects.running import run
from engine.effects.verb import Joiner, Line, Verb, Whom
from engine.events.turn import Target
from engine.mechanics.amounts import read_formula


class Saves(Verb):
    name = Save.verb
    examples = (
        (
            "Ash saves 1d20+@dex against 13: target takes 2d6 otherwise target takes 1",
            "What follows a failed save, and then a passed one. “target” is whoever rolled.",
        ),
    )

    def read(self, line: Line) -> Save | None:
        if not (m := re.fullmatch(r"saves? (.+) against (.+)", line.what, re.I)):
            return None
        failure, *success = re.split(r"(?:^| )otherwise ", line.rest, maxsplit=1, flags=re.I)
        return Save(read_formula(m[1]), read_formula(m[2]), line.read(failure), line.read("".join(success)))

    def write(self, effect: Save, joined: Joiner) -> tuple[str, str]:
        otherwise = f" otherwise {joined(effect.success)}" if effect.success else ""
        return f"saves {effect.roll} against {effect.against}", joined(effect.failure) + otherwise

    def run(self, play: Play, whom: Whom, effect: Save) -> None:
        purpose = "save" if play.is_ruling else f"save against {play.entry.name}"
        for saver in whom:
            aimed = play.at(saver)
            target = Target(rolls.against(aimed, effect.against))
            saved = play.turn.save(saver, effect.roll, purpose, target, play.turn.modifiers(saver))
            run(aimed, effect.success if saved else effect.failure)
