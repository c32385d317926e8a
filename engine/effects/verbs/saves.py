"""A saving throw."""

import re
from collections.abc import Iterator
from dataclasses import replace

from engine.consequence import ApplyCondition, Do, Save, Special, every
from engine.effects import rolls, saving
from engine.effects.play import Play
from engine.effects.running import run
from engine.effects.verb import Joiner, Line, Verb, Whom
from engine.effects.verbs.takes import HALF, Takes
from engine.mechanics.amounts import read_formula
from engine.refusal import Refusal

_HALF = Special(HALF)


class Saves(Verb):
    name = Save.verb
    examples = (
        (
            "Ash saves 1d20+@dex against 13: target takes 2d6 otherwise target takes 1",
            "What follows a failed save, and then a passed one. “target” is whoever rolled.",
        ),
        (
            "party saves 1d20+@dex against 13: target takes 8d6 fire otherwise half",
            "Half the harm on a passed save. Where the game has a “Dex Save”, write “saves dex”.",
        ),
    )

    def read(self, line: Line) -> Save | None:
        if not (m := re.fullmatch(r"saves? (.+) against (.+)", line.what, re.I)):
            return None
        first, *rest = re.split(r"(?:^| )otherwise ", line.rest, maxsplit=1, flags=re.I)
        passed, halves = re.subn(r"^half(?: damage)?(?: & |\.?$)", "", "".join(rest), flags=re.I)
        failure = line.read(first)
        if halves and not any(getattr(each, "verb", "") == Takes.name for each in failure):
            raise Refusal("There is no harm to halve. Write it with “takes”, as in “target takes 2d6”.")
        success = (_HALF, *line.read(passed)) if halves else line.read(passed)
        return Save(saving.read_roll(line.state, m[1]), read_formula(m[2]), failure, success)

    def write(self, effect: Save, joined: Joiner) -> tuple[str, str]:
        otherwise = f" otherwise {joined(effect.success)}" if effect.success else ""
        return f"saves {effect.roll} against {effect.against}", joined(effect.failure) + otherwise

    def run(self, play: Play, whom: Whom, effect: Save) -> None:
        purpose = "save" if play.is_ruling else f"save against {play.entry.told_as}"
        halves, against = _HALF in effect.success, {*play.entry.tags, *_threats(effect)}
        against.update(each for each in play.tags if each.startswith("way "))
        harm = [each for each in effect.failure if halves and getattr(each, "verb", "") == Takes.name]
        # What a save lets through is no part of a critical blow.
        tags = (play.tags - {rolls.CRITICAL}) | {f"{effect.roll} save"}
        play = replace(play, shared_amounts={} if halves else None)
        for saver in whom:
            aimed = replace(play.at(saver), tags=set(tags))
            if saving.save(
                play.turn,
                saver,
                effect.roll,
                rolls.against(aimed, effect.against),
                purpose,
                against,
                aimed.numbers,
            ):
                run(replace(aimed, tags=tags | {HALF}), harm)
                run(aimed, [each for each in effect.success if each != _HALF])
            else:
                run(aimed, effect.failure)


def _threats(effect: Save) -> Iterator[str]:
    """The kinds of harm and the conditions that a failure would bring."""
    for each in every(effect.failure):
        if isinstance(each, Special) and each.verb == Takes.name:
            yield from each.words
        elif isinstance(each, Do) and isinstance(each.consequence, ApplyCondition):
            yield each.consequence.name
