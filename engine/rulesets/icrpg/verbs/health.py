"""Verbs that harm, heal, fell and revive."""

from dataclasses import replace

from engine.consequence import Special
from engine.effects.play import Play
from engine.effects.verb import Verb, Whom
from engine.effects.verbs import takes
from engine.rulesets.icrpg import checks, dying, effort, harm
from engine.rulesets.icrpg.in_force import MAKER
from engine.rulesets.icrpg.innovations import armor
from engine.rulesets.icrpg.terms import BLOWN_TO_BITS, DEAD, DEFENSE, HARMS, HP, ON_EFFORT, ULTIMATE
from engine.world.character import Character

EFFORT_WORDS = (*effort.CATEGORIES, ULTIMATE)


def _from_maker(play: Play) -> Play:
    """What a condition does in later rounds is still its maker's doing."""
    return replace(play, user_id=play.numbers.get(MAKER, play.user_id))


def effort_of(play: Play, effect: Special) -> int:
    """Rolls the effort that the effect names, or its amount. A GM's amount is taken as it is."""
    if play.is_ruling and effect.amount is not None:
        return play.rolled(effect.amount)
    base = effect.amount if effect.amount is not None else effort.category_in(effect.words) or "magic"
    return effort.roll(play, base, ultimate=ULTIMATE in effect.words)


def _avoids(play: Play, victim: Character, effect: Special) -> bool:
    purpose = "avoiding damage" if play.is_ruling else f"avoiding {play.entry.name}"
    return "avoidable" in effect.words and checks.save(play.turn, victim, DEFENSE, purpose)


class Takes(takes.Takes):
    examples = (
        (
            "Ash takes 1d6",
            "An amount or an effort. DEFENSE may escape it if “avoidable”, and nothing if “unavoidable”.",
        ),
    )
    words = (*EFFORT_WORDS, *HARMS, "avoidable", "unavoidable", takes.DAMAGE)
    needs_amount = False

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        if "unavoidable" in effect.words:
            amount = (
                effort_of(play, effect) if effect.amount is None else play.rolled(effect.amount, "damage")
            )
            for each in whom:
                harm.suffer_unavoidably(play.turn, each, amount)
            return
        if play.is_ruling and effect.amount is not None:
            amount = play.rolled(effect.amount, "damage")
            for each in whom:
                if not _avoids(play, each, effect):
                    harm.suffer(play.turn, each, amount, frozenset(effect.words or [takes.DAMAGE]))
            return
        blow = replace(_from_maker(play), tags=play.tags.union(set(effect.words) & set(HARMS)))
        amount = effort_of(blow, effect)
        # A boost is for one roll, though a spell may go on to roll effort again.
        play.tags.discard(ON_EFFORT)
        for each in whom:
            if not _avoids(play, each, effect):
                harm.deal(blow, each, amount)


class Heals(Verb):
    name = "heals"
    help = "Healing: an amount, an effort category or “fully”."
    words = (*EFFORT_WORDS, "fully")

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        if hurt := [each for each in whom if not each.meter(HP).is_full]:
            play = replace(_from_maker(play), tags=play.tags | {"healing"})
            amount = None if "fully" in effect.words else effort_of(play, effect)
            for each in hurt:
                harm.heal(play.turn, each, amount or each.meter(HP).maximum - each.meter(HP).value)


class Stabilised(Verb):
    name = "stabilised"
    help = "Stops the dying timer."

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        for each in whom:
            dying.stabilise(play.turn, each)


class Revived(Verb):
    name = "revived"
    help = "Is no longer dead, unless blown to bits."

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        for each in whom:
            if not each.has(BLOWN_TO_BITS):
                play.turn.lift(each, DEAD)


class Felled(Verb):
    name = "felled"
    help = "Drops to 0 HP."

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        for each in whom:
            harm.fell(play.turn, each)


class Stripped(Verb):
    name = "stripped"
    help = "Loses so much DEFENSE."
    needs_amount = True

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        points = play.rolled(effect.amount or 0)
        for each in whom:
            armor.strip(play.turn, each, points)
