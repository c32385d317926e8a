"""Verbs that work the powers."""

import re

from engine.consequence import Special
from engine.effects.phrase import SheetPhrase
from engine.effects.play import Play
from engine.effects.verb import Verb, Whom
from engine.refusal import Refusal
from engine.rulesets.forge import devices, gear, sustaining, vertigo
from engine.rulesets.forge.asks import in_kilobytes
from engine.turn import Turn
from engine.world.character import Character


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
        figure = f"{play.rolled(effect.amount or 0)} {' '.join(effect.words)}"
        play.turn.narrate(f"{play.user.name}'s {play.entry.name} is good for {figure}.", play.user)


class Sifts(Verb):
    name = "sifts"
    help = "Gives a running Grep this many kilobytes to get through."
    needs_amount = True

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        for each in whom:
            if play.turn.sheet(each).has(devices.GREPPING):
                devices.size_search(play.turn, each, play.rolled(effect.amount or 0))


class Greps(SheetPhrase):
    name = "greps"
    pattern = r"greps? (?P<size>[0-9]{1,7}) ?(?P<unit>kb|mb)"
    examples = (("Ash greps 900 KB", "How much data a running Grep has in all. It ends when it is through."),)

    def perform(self, turn: Turn, character: Character, said: re.Match[str]) -> None:
        if not character.has(devices.GREPPING):
            raise Refusal(f"{character.name} is not using Grep.")
        devices.size_search(turn, character, in_kilobytes(int(said["size"]), said["unit"]))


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
