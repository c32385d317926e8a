"""Harm, by kind and by part of the body."""

import re

from engine.consequence import Special
from engine.effects.phrase import SheetPhrase, rolled
from engine.effects.play import Play
from engine.effects.verb import Line, Whom
from engine.mechanics.amounts import read_amount
from engine.names import name_key
from engine.refusal import Refusal
from engine.rulesets.forge import gear
from engine.rulesets.forge.fighting import tumble, tumbles
from engine.rulesets.forge.pools import META, TRAUMA, VITALITY
from engine.rulesets.forge.scales import PARTS, TORSO
from engine.turn import Turn
from engine.turn.interrupts import ProposedHit
from engine.world.character import Character

_AMOUNT = r"(?P<amount>(?:[0-9]|d[0-9%])\S*)"
_NO_KINDS = frozenset({"money", "credit", "drink", "ip", "influence", VITALITY, META})
_SAME_AS = {"falling": "fall", "bullet": "missile", "laser": "missile", gear.FIREARM: "missile"}


class Takes(SheetPhrase):
    name = "takes"
    words = None
    pattern = (
        rf"takes? {_AMOUNT}(?: (?!damage)(?P<kind>[a-z]+))?(?: damage)?"
        rf"(?: (?:to|in|on) the (?P<part>{'|'.join(PARTS)}))?"
    )
    examples = (
        ("Ash takes 23 damage to the leg", "Goes through armour and powers. With no part, it is the torso."),
        (
            "Ash takes 2d10 fall damage",
            "Acrobatics may soften it. The rules also know “throw”, “missile” and “poison”, and any other "
            "word, such as “fire”, is a kind too.",
        ),
    )

    def vet(self, said: re.Match[str]) -> None:
        read_amount(said["amount"])
        thing = name_key(said["kind"] or "")
        if {thing, thing.removesuffix("s")} & (_NO_KINDS | gear.catalogue().keys()):
            raise Refusal(f"“takes” is for harm, and “{thing}” is no kind of it.")

    def perform(self, turn: Turn, character: Character, said: re.Match[str]) -> None:
        amount = rolled(turn, character, read_amount(said["amount"]), "damage")
        _hurt(turn, character, character, amount, said)

    def read(self, line: Line) -> Special | None:
        """Among effects, it has a user and may read the roll."""
        effect = line.usual_form(self.name, None, needs_amount=True)
        if effect is None or (said := self.match(_reworded(effect))) is None:
            return None
        self.vet(said)
        return effect

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        amount, said = play.rolled(effect.amount or 0, "damage"), self._said(_reworded(effect))
        kinds = [each for each in play.entry.tags if each not in gear.AREAS]
        for each in whom:
            attacker = each if play.is_ruling else play.user
            play.numbers["dealt"] = _hurt(play.turn, attacker, each, amount, said, *kinds)


def _reworded(effect: Special) -> str:
    return " ".join(["takes 1", *effect.words])


def _hurt(
    turn: Turn, attacker: Character, victim: Character, amount: int, said: re.Match[str], *more: str
) -> int:
    kinds = {(said["kind"] or "").lower(), *more}
    kinds |= {_SAME_AS[each] for each in kinds & _SAME_AS.keys()}
    if kinds & {"fall", "throw"} and turn.has_dice and tumbles(turn.state, turn.sheet(victim)):
        amount -= tumble(turn, victim, "Acrobatics")
    if amount <= 0:
        return 0
    area = PARTS[(said["part"] or TORSO).lower()][1]
    return turn.deal(ProposedHit(attacker.id, victim.id, TRAUMA, amount, frozenset({*kinds, area}))) or 0
