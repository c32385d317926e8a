"""Damage to Health: what armour stops, and what a hit to the head does."""

from engine.consequence import Special
from engine.effects.play import Play
from engine.effects.verb import Whom
from engine.effects.verbs import takes
from engine.events.ruling import Blow
from engine.rulesets.skirmish.checks import resist
from engine.rulesets.skirmish.conditions import DEAD
from engine.rulesets.skirmish.goods import GAS_MASK, Armour, carried
from engine.rulesets.skirmish.pools import HEALTH
from engine.turn import Turn
from engine.turn.interrupts import ProposedHit
from engine.world.character import Character

BODY, HEAD, OBJECT = "body", "head", "object"
ON_THE_HEAD = (HEAD, "face", "eye")
ON_THE_BODY = ("neck", "chest", "belly", "shoulder", "arm", "elbow", "hand", "leg", "knee", "foot")
PARTS = (*ON_THE_HEAD, *ON_THE_BODY, OBJECT)
FATAL_TO_THE_HEAD = 4
# The kinds of harm that a gas mask stops.
FUMES = ("gas", "smoke")


def armour_on(character: Character, part: str) -> Armour | None:
    """The best piece, never a sum."""
    pieces = [
        each for each in carried(character, Armour) if (each.head if part in ON_THE_HEAD else each.body)
    ]
    return max(pieces, key=lambda each: each.protection, default=None)


def through(armour: Armour | None, damage: int) -> int:
    return max(damage - armour.protection, min(damage, 1)) if armour else damage


def spot(victim: Character, part: str) -> str:
    if part == OBJECT:
        return f"something small on {victim.name}"
    return victim.name if part == BODY else f"{victim.name}'s {part}"


def wound(
    turn: Turn,
    victim: Character,
    damage: int,
    part: str = BODY,
    *,
    armoured: bool = True,
    by: Character | None = None,
) -> None:
    """Its lines name only the victim, since some who read them cannot see the attacker."""
    if part == OBJECT:
        turn.narrate(f"Something small on {victim.name} is hit. The GM says what comes of that.", victim)
        return
    armour = armour_on(turn.sheet(victim), part) if armoured else None
    stopped = f", of which {through(armour, damage)} gets through the {armour.label}" if armour else ""
    blow = Blow("hit", (victim.id,), part="" if part == BODY else part, armour=armour.label if armour else "")
    turn.narrate(f"{spot(victim, part)} is hit for {damage}{stopped}.", victim, blow=blow)
    before = turn.pool(victim, HEALTH).value
    turn.hit(by or victim, victim, HEALTH, through(armour, damage), part)
    # Measured on the meter, so that a GM who softens the hit also spares the head.
    lost = before - turn.pool(victim, HEALTH).value
    if part not in ON_THE_HEAD or lost < FATAL_TO_THE_HEAD or turn.sheet(victim).is_out:
        return
    if not (turn.options["head_save"] and resist(turn, victim, "vitality", "surviving a head wound")):
        turn.narrate(f"{victim.name}'s head wound is fatal.", victim)
        turn.apply(victim, DEAD)


def mask_filters(turn: Turn, hit: ProposedHit) -> ProposedHit | None:
    victim = turn.state.characters[hit.victim]
    if hit.tags.isdisjoint(FUMES) or GAS_MASK not in victim.items:
        return hit
    turn.narrate(f"{victim.name}'s mask keeps it out.", victim)
    return None


class Takes(takes.Takes):
    examples = (
        (
            "Ash takes 1d6 head",
            "A hit, less armour, on the body or a part. Any other kind passes it, but a mask stops “gas”.",
        ),
    )

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        parts = [each for each in effect.words if each in (*PARTS, BODY)]
        if not parts and set(effect.words) - {takes.DAMAGE}:
            super().run(play, whom, effect)
            return
        damage, by = play.rolled(effect.amount or 0, takes.DAMAGE), None if play.is_ruling else play.user
        for each in whom:
            before = play.turn.pool(each, HEALTH).value
            wound(play.turn, each, damage, next(iter(parts), BODY), by=by)
            play.numbers["dealt"] = max(before - play.turn.pool(each, HEALTH).value, 0)
