"""Verbs that the powers' entries use."""

from engine.consequence import Special
from engine.effects.play import Play
from engine.effects.verb import Verb, Whom
from engine.rulesets.forge import gear, sustaining, vertigo


class Sustains(Verb):
    name = "sustains"
    help = "Starts its lasting effects, at this @strength."
    needs_amount = True

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        units = play.rolled(effect.rounds) if effect.rounds else None
        for each in whom:
            sustaining.begin(play.turn, each, play.entry, play.rolled(effect.amount or 0), units)


class Reports(Verb):
    name = "reports"
    help = "Tells a number and its unit."
    words = None
    needs_amount = True

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        play.turn.narrate(
            f"{play.entry.name}: {play.rolled(effect.amount or 0)} {' '.join(effect.words)}.", play.user
        )


class Empties(Verb):
    name = "empties"
    help = "Drops what is in the hand."

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        for each in whom:
            if (weapon := gear.ready(play.turn.state, each)).is_held:
                play.turn.narrate(f"{each.name} drops the {gear.short_name(weapon.name)}.", each)
            gear.take_up(play.turn, each, None)


class Reels(Verb):
    name = "reels"
    help = "Is held by the user's Vertigo, at this penalty."
    needs_amount = True

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        for each in whom:
            vertigo.take_hold(play.turn, play.user, each, play.rolled(effect.amount or 0))
