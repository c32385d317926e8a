"""Letting time go by."""

import re

from engine import consequence as c
from engine.durations import duration_in, read_duration
from engine.effects.mentions import Mentions, in_scene
from engine.effects.phrase import WorldPhrase
from engine.effects.verb import Joiner
from engine.mechanics import bulk_time
from engine.turn import Turn
from engine.world.state import State

_SPANS = (
    r"(?:let )?(.+?) (?:go(?:es)? by|pass(?:es)?(?: by)?|elapses?|later)",
    r"(?:wait|skip)(?: for)? (.+?)",
)
_IN_SCENE = r"(?: in (.+))?"


class TimePasses(WorldPhrase):
    name = "time passes"
    pattern = r"time (?:passes|goes by)[:,]?(?: (?!in )(?:for )?(.+?))?" + _IN_SCENE
    stored_as = (c.PassTime,)
    examples = (
        ("time passes 3", "Runs upkeep so many times. Add “in SCENE” for one scene."),
        (
            "two hours go by",
            "The same for any length of time. A condition or a timer may last “2 hours” too.",
        ),
    )

    def match(self, words: str) -> re.Match[str] | None:
        spans = (re.fullmatch(form + _IN_SCENE, words, re.I) for form in _SPANS)
        return super().match(words) or next((m for m in spans if m and duration_in(m[1]) is not None), None)

    def consequence(self, known: Mentions, said: re.Match[str]) -> c.Consequence | None:
        rounds = duration_in(said[1] or "", known.ruleset.rounds_a_minute)
        return c.PassTime(read_duration(said[1] or "1") if rounds is None else rounds, known.scene(said[2]))

    def line(self, state: State, order: c.PassTime, joined: Joiner) -> str:
        return f"time passes {order.amount}{in_scene(state, order.scene)}"

    def carry_out(self, turn: Turn, order: c.PassTime) -> None:
        bulk_time.pass_time(turn, order.amount, order.scene)
