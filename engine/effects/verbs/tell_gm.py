"""Handing something to the GM."""

import re

from engine.consequence import Remind
from engine.effects.play import Play
from engine.effects.verb import Joiner, Line, Verb, Whom
from engine.events.ruling import Narrated
from engine.turn import Turn
from engine.world.audience import GM_ONLY


class TellGm(Verb):
    name = Remind.verb
    examples = (
        ("gm: Decide what the spirits answer.", "A reminder for the GM. An entry's stops autopilot."),
    )

    def read(self, line: Line) -> Remind | None:
        return Remind(line.rest) if line.what.lower() == self.name else None

    def write(self, effect: Remind, joined: Joiner) -> tuple[str, str]:
        return self.name, effect.text

    def run(self, play: Play, whom: Whom, effect: Remind) -> None:
        remind(play.turn, play.entry.name, with_figures(play, effect.text) or play.entry.text)


def with_figures(play: Play, text: str) -> str:
    """The text with each `[[formula]]` rolled."""
    return re.sub(r"\[\[(.+?)]]", lambda found: f"{play.rolled(found[1]):,}", text)


def remind(turn: Turn, about: str, text: str) -> None:
    with turn.marked(override=False):
        turn.record(Narrated(f"For the GM, on {about}: {text}"), GM_ONLY)
