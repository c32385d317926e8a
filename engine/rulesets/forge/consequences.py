"""What a GM may type in this game, besides the usual consequences."""

import re

from engine.consequence import Special
from engine.effects.phrase import SheetPhrase, WorldPhrase, rolled
from engine.effects.play import Play
from engine.effects.verb import Line, Whom
from engine.mechanics import scene_values
from engine.mechanics.amounts import read_amount
from engine.mechanics.inventory import carried
from engine.rulesets.forge import drink, exertion, gear, scene
from engine.rulesets.forge.fighting import tumble
from engine.rulesets.forge.pools import TRAUMA
from engine.rulesets.forge.scales import PARTS, TORSO, UNITS
from engine.rulesets.forge.skills import level
from engine.turn import Turn
from engine.turn.interrupts import ProposedHit
from engine.world.character import Character
from engine.world.limits import within
from engine.world.value import OptionValue

_AMOUNT = r"(?P<amount>(?:[0-9]|d[0-9%])\S*)"


class Takes(SheetPhrase):
    name = "takes"
    pattern = (
        rf"takes? {_AMOUNT}(?: (?P<kind>missile|poison|fall|throw))?(?: damage)?"
        rf"(?: (?:to|in|on) the (?P<part>{'|'.join(PARTS)}))?"
    )
    examples = (
        ("Ash takes 23 damage to the leg", "Goes through armour and powers. With no part, it is the torso."),
        (
            "Ash takes 2d10 fall damage",
            "Acrobatics may soften it. There is also “throw”, “missile” and “poison” damage.",
        ),
    )

    def vet(self, said: re.Match[str]) -> None:
        read_amount(said["amount"])

    def perform(self, turn: Turn, character: Character, said: re.Match[str]) -> None:
        amount = rolled(turn, character, read_amount(said["amount"]), "damage")
        _hurt(turn, character, character, amount, said)

    def read(self, line: Line) -> Special | None:
        """Among effects, it has a user and may read the roll."""
        effect = line.usual_form(self.name, None, needs_amount=True)
        return effect if effect and self.match(_reworded(effect)) else None

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        amount, said = play.rolled(effect.amount or 0, "damage"), self._said(_reworded(effect))
        for each in whom:
            play.numbers["dealt"] = _hurt(
                play.turn, each if play.is_ruling else play.user, each, amount, said
            )


def _reworded(effect: Special) -> str:
    return " ".join(["takes 1", *effect.words])


def _hurt(turn: Turn, attacker: Character, victim: Character, amount: int, said: re.Match[str]) -> int:
    kind, part = (said["kind"] or "").lower(), (said["part"] or TORSO).lower()
    if kind in ("fall", "throw") and level(victim, "acrobatics") and not exertion.is_helpless(victim):
        amount -= tumble(turn, victim, "Acrobatics")
    if amount <= 0:
        return 0
    return (
        turn.deal(ProposedHit(attacker.id, victim.id, TRAUMA, amount, frozenset({kind, PARTS[part][1]}))) or 0
    )


class Wears(SheetPhrase):
    name = "wears"
    pattern = r"(?P<item>.+) (?P<verb>wears|mends) (?P<amount>[0-9]{1,6})"
    examples = (("Ash's Tanto wears 20", "Takes that from an item's own Trauma. “mends” gives it back."),)

    def perform(self, turn: Turn, character: Character, said: re.Match[str]) -> None:
        item, sign = carried(character, said["item"]), 1 if said["verb"].lower() == "wears" else -1
        stands = gear.wear(turn, character, item, sign * int(said["amount"]))
        turn.narrate(f"{character.name}'s {gear.short_name(item)} {stands}.", character)


class Drinks(SheetPhrase):
    name = "drinks"
    pattern = r"drinks? (?P<count>[0-9]{1,6})"
    examples = (("Ash drinks 3", "Each is −10 for an hour, past what PE absorbs."),)

    def vet(self, said: re.Match[str]) -> None:
        within(int(said["count"]), "The drinks", 1, 100)

    def perform(self, turn: Turn, character: Character, said: re.Match[str]) -> None:
        drink.swallow(turn, character, int(said["count"]))


class Carries(SheetPhrase):
    name = "carries"
    pattern = rf"(?P<verb>carry|carries|press|presses) (?P<weight>[0-9]{{1,6}}) ?(?P<unit>{'|'.join(UNITS)})"
    examples = (("Ash carries 180 lb", "Sets the load, in lb or kg. “presses” is a weight held overhead."),)

    def perform(self, turn: Turn, character: Character, said: re.Match[str]) -> None:
        weight, unit = int(said["weight"]), UNITS[said["unit"].lower()]
        burden = exertion.PRESS if said["verb"].lower().startswith("p") else exertion.LOAD
        exertion.bear(turn, character, burden, weight, unit)
        turn.narrate(f"{character.name}'s {burden} is {weight} {unit}.", character)


class SetsScene(WorldPhrase):
    name = "sets the scene"
    pattern = rf"scene (?P<name>{'|'.join(scene.VALUES)}) ?(?:=|is ) ?(?P<value>.+)"
    examples = (("scene light = dusk", "Also glare, difficulty, distance, speed, and “scene combat = yes”."),)

    def vet(self, said: re.Match[str]) -> None:
        _scene_value(said)

    def perform(self, turn: Turn, said: re.Match[str]) -> None:
        for each in scene_values.scenes_meant(turn):
            scene_values.keep(turn, each.id, said["name"].lower(), _scene_value(said))
            turn.narrate(f"{said['name'].capitalize()}: now {said['value'].lower()}.", each)


def _scene_value(said: re.Match[str]) -> OptionValue:
    return scene.kept(said["name"].lower(), said["value"])


CONSEQUENCES = (SetsScene(), Takes(), Wears(), Drinks(), Carries())
