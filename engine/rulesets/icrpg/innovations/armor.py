"""Damage to defenses: armor that is sundered, ruined, snatched or worn down."""

import re

from engine.consequence import ChangeItems, HandOver, SetStat
from engine.effects.phrase import SheetPhrase, WorldPhrase
from engine.mechanics.amounts import read_amount
from engine.mechanics.scene_values import scenes_meant
from engine.names import pick
from engine.refusal import Refusal
from engine.rulesets.icrpg import holdings
from engine.rulesets.icrpg.in_force import WORN, IcrpgPassives
from engine.rulesets.icrpg.terms import ARMOR, DEFENSE, SUNDERED
from engine.turn import Turn
from engine.world.character import Character
from engine.world.state import State

MASSIVE_DAMAGE = 20
MASSIVE, RUINED = "massive damage", "ruined"
SUNDERS, CORRODES, YANKS = "sunders", "corrodes", "yanks"


def strip(turn: Turn, character: Character, points: int) -> None:
    """Takes DEFENSE away until it is mended."""
    sheet = turn.sheet(character)
    if points and not sheet.is_out:
        turn.do(SetStat(sheet.id, SUNDERED, sheet.stats.get(SUNDERED, 0) + points))


def wreck(turn: Turn, owner: Character, item: str) -> None:
    """Destroys one of an item. Its owner keeps the pieces of the last, which Mender can make whole."""
    turn.do(ChangeItems(owner.id, item, -1))
    turn.mark(owner, RUINED, item)


def mend(turn: Turn, character: Character) -> None:
    strip(turn, character, -character.stats.get(SUNDERED, 0))
    for mark in character.marks:
        if mark.startswith(f"{WORN}:"):
            turn.mark(character, mark, None)
    defense = IcrpgPassives(turn.state, turn.sheet(character)).defense()
    turn.narrate(f"{character.name}'s armor is mended: DEFENSE {defense:+}.", character)


def pieces(state: State, character: Character) -> dict[str, int]:
    """The equipped loot that gives DEFENSE, the best first."""
    worn = [
        each
        for each in IcrpgPassives(state, character).bonuses(DEFENSE)
        if each[0] in character.items and each[1] > 0
    ]
    return dict(sorted(worn, key=lambda each: -each[1]))


def ruin(turn: Turn, character: Character, piece: str = "", *, thief: Character | None = None) -> None:
    """The piece named, or else the best. With no loot to lose, it is the armor that the GM wrote in."""
    sheet, worn = turn.sheet(character), pieces(turn.state, turn.sheet(character))
    piece = pick(piece, {each: each for each in worn}, "piece of armor") if piece else next(iter(worn), "")
    if thief and IcrpgPassives(turn.state, sheet).find("secure"):
        return
    if piece:
        if thief:
            turn.do(HandOver(sheet.id, thief.id, piece))
        else:
            wreck(turn, sheet, piece)
        turn.mark(sheet, holdings.mark_of(WORN, piece), None)
    elif sheet.stats.get(ARMOR, 0) > 0:
        turn.do(SetStat(sheet.id, ARMOR, 0))


def follow_hit(turn: Turn, attacker: Character, victim: Character) -> None:
    if SUNDERS in attacker.traits:
        strip(turn, victim, turn.roll(attacker, "1d4", "sunder").total)
    if CORRODES in attacker.traits or YANKS in attacker.traits:
        ruin(turn, victim, thief=attacker if YANKS in attacker.traits else None)


def follow_damage(turn: Turn, victim: Character, amount: int) -> None:
    if amount > MASSIVE_DAMAGE and turn.state.recall(victim.scene, MASSIVE):
        ruin(turn, victim)


class Sunder(SheetPhrase):
    name = "sunder"
    pattern = r"loses? (\S+) defen[sc]e"
    examples = (
        ("Ash loses 1d4 defense", "Sunders armor. An NPC with the trait Sunders does it on each hit."),
    )

    def vet(self, said: re.Match[str]) -> None:
        read_amount(said[1])

    def perform(self, turn: Turn, character: Character, said: re.Match[str]) -> None:
        strip(
            turn, character, abs(turn.amount(read_amount(said[1]), "sunder", character, character.audience))
        )


class Ruin(SheetPhrase):
    name = "ruin armor"
    pattern = r"(?:has|have) (?:armou?r|(.+)) ruined"
    examples = (("Ash has armor ruined", "Destroys the best piece, or one named in place of “armor”."),)

    def perform(self, turn: Turn, character: Character, said: re.Match[str]) -> None:
        if not (pieces(turn.state, character) or character.stats.get(ARMOR)):
            raise Refusal(f"{character.name} wears no armor.")
        ruin(turn, character, said[1] or "")


class Wear(SheetPhrase):
    name = "wear shields"
    pattern = r"wears? (?:down shields?|shields? down)"
    examples = (("party wears shields down", "Each shield in use gives 1 less DEFENSE."),)

    def perform(self, turn: Turn, character: Character, said: re.Match[str]) -> None:
        worn = pieces(turn.state, character)
        shields = [
            e.name for e in holdings.held(turn.state, character) if "shield" in e.tags and e.name in worn
        ]
        if not shields:
            raise Refusal(f"{character.name} has no shield with any DEFENSE left in it.")
        for shield in shields:
            mark = holdings.mark_of(WORN, shield)
            turn.mark(character, mark, int(character.marks.get(mark, 0)) + 1)
            turn.narrate(f"{character.name}'s {shield} is worn down to +{worn[shield] - 1}.", character)


class Mend(SheetPhrase):
    name = "mend armor"
    pattern = r"mends? armou?r"
    examples = (("party mends armor", "Undoes sundering and wear."),)

    def perform(self, turn: Turn, character: Character, said: re.Match[str]) -> None:
        mend(turn, character)


class MassiveDamage(WorldPhrase):
    name = MASSIVE
    pattern = r"massive damage (wrecks|spares) armou?r"
    examples = (("massive damage wrecks armor", "In this scene, a hit of over 20 does. “spares” ends it."),)

    def perform(self, turn: Turn, said: re.Match[str]) -> None:
        wrecks = said[1].lower() == "wrecks"
        for scene in scenes_meant(turn):
            turn.remember(scene.id, MASSIVE, wrecks or None, turn.audience_in(scene.id))
            turn.narrate(
                f"A hit of over {MASSIVE_DAMAGE} {'now' if wrecks else 'no longer'} wrecks armor.", scene
            )
