"""Harm, by kind and by part of the body."""

import re

from engine.consequence import Special
from engine.effects.phrase import SheetPhrase, rolled
from engine.effects.play import Play
from engine.effects.verb import Line, Whom
from engine.mechanics.amounts import read_amount
from engine.rulesets.forge import exertion
from engine.rulesets.forge.fighting import tumble
from engine.rulesets.forge.pools import TRAUMA
from engine.rulesets.forge.scales import PARTS, TORSO
from engine.rulesets.forge.skills import level
from engine.turn import Turn
from engine.turn.interrupts import ProposedHit
from engine.world.character import Character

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
