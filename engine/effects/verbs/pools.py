"""An amount that is spread over a group, by what each has of a meter."""

import re

from engine.consequence import ChangeMeter, Special
from engine.effects.play import Play
from engine.effects.running import run
from engine.effects.verb import Line, Verb, Whom
from engine.mechanics.amounts import AMOUNT, read_amount
from engine.names import figure_key
from engine.refusal import Refusal

UP_TO_HALF = ("up", "to", "half")


class FitsWithin(Verb):
    name = "fits within"
    examples = (
        (
            "party fits within 5d8 health: target is asleep",
            "Those with least go first, and each takes what they have from the total, while it lasts.",
        ),
    )

    def read(self, line: Line) -> Special | None:
        if not (m := re.fullmatch(rf"fits? within ({AMOUNT}) (.+)", line.what, re.I)):
            return None
        if not line.rest:
            raise Refusal("Say what happens to those who fit, after a colon.")
        return Special(self.name, read_amount(m[1]), (figure_key(m[2]),), None, line.read(line.rest))

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        left, (meter,) = play.rolled(effect.amount or 0), effect.words
        for each in sorted(whom, key=lambda each: each.meter(meter).value):
            left -= each.meter(meter).value
            if left < 0:
                return
            run(play.at(each), effect.then)


class Shares(Verb):
    name = "shares"
    examples = (
        ("party shares 20 health", "Fills the meter of each in turn, while the total lasts."),
        ("party shares 20 health up to half", "Fills none beyond half its maximum."),
    )

    def read(self, line: Line) -> Special | None:
        m = re.fullmatch(rf"shares? ({AMOUNT}) (.+?)( up to half)?", line.what, re.I)
        if not m:
            return None
        return Special(self.name, read_amount(m[1]), (figure_key(m[2]), *(UP_TO_HALF if m[3] else ())))

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        left = play.rolled(effect.amount or 0)
        for each in whom:
            meter = play.turn.pool(each, effect.words[0])
            most = meter.maximum // 2 if effect.words[1:] == UP_TO_HALF else meter.maximum
            if (share := min(left, most - meter.value)) > 0:
                play.turn.do(ChangeMeter(each.id, meter.name, share))
                left -= share
