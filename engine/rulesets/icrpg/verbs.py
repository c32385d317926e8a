"""What an entry may do to those that it is used on: harm, heal, bewitch, test and move them."""

from dataclasses import replace
from functools import partial

from engine.consequence import Effect, Special
from engine.effects.play import Play
from engine.effects.running import run
from engine.effects.situation import Situation
from engine.effects.verb import Verb, Whom
from engine.effects.verbs import takes
from engine.effects.verbs.after import call_off
from engine.mechanics.sides import are_foes
from engine.rulesets.icrpg import checks, dying, effort, harm, lasting, movement, ranges
from engine.rulesets.icrpg.holdings import mark_of
from engine.rulesets.icrpg.in_force import MAKER, IcrpgPassives, maker_of
from engine.rulesets.icrpg.innovations import armor
from engine.rulesets.icrpg.terms import (
    BLOWN_TO_BITS,
    DEAD,
    DEFENSE,
    DYING,
    HARMS,
    HP,
    ON_EFFORT,
    STABLE,
    STATS,
    ULTIMATE,
)
from engine.world.character import Character

OVERCOME = "overcome"
_EFFORT = (*effort.CATEGORIES, ULTIMATE)


def _from_maker(play: Play) -> Play:
    """What a condition does in later rounds is still its maker's doing."""
    return replace(play, user_id=play.numbers.get(MAKER, play.user_id))


def _effort(play: Play, effect: Special) -> int:
    if play.is_ruling and effect.amount is not None:
        return play.rolled(effect.amount)
    base = effect.amount if effect.amount is not None else effort.category_in(effect.words) or "magic"
    return effort.roll(play, base, ultimate=ULTIMATE in effect.words)


def _avoids(play: Play, victim: Character, effect: Special) -> bool:
    purpose = f"avoiding {play.entry.name}"
    return "avoidable" in effect.words and checks.save(play.turn, victim, DEFENSE, purpose)


class Takes(takes.Takes):
    examples = (
        ("Ash takes 1d6", "Damage: an amount or an effort. If “avoidable”, a DEFENSE roll escapes it."),
    )
    words = (*_EFFORT, *HARMS, "avoidable", takes.DAMAGE)
    needs_amount = False

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        if play.is_ruling and effect.amount is not None:
            amount = play.rolled(effect.amount, "damage")
            for each in whom:
                if not _avoids(play, each, effect):
                    harm.suffer(play.turn, each, amount, frozenset(effect.words or [takes.DAMAGE]))
            return
        blow = replace(_from_maker(play), tags=play.tags.union(set(effect.words) & set(HARMS)))
        amount = _effort(blow, effect)
        # A boost is for one roll, though a spell may go on to roll effort again.
        play.tags.discard(ON_EFFORT)
        for each in whom:
            if not _avoids(play, each, effect):
                harm.deal(blow, each, amount)


class Heals(Verb):
    name = "heals"
    help = "Healing: an amount, an effort category or “fully”."
    words = (*_EFFORT, "fully")

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        if hurt := [each for each in whom if not each.meter(HP).is_full]:
            play = replace(_from_maker(play), tags=play.tags | {"healing"})
            amount = None if "fully" in effect.words else _effort(play, effect)
            for each in hurt:
                harm.heal(play.turn, each, amount or each.meter(HP).maximum - each.meter(HP).value)


class Affected(Verb):
    name = "affected"
    help = "A condition of the entry's name, or of the name that follows. An amount is its @stored."
    words = None

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        name = " ".join(word for word in effect.words if word not in _EFFORT) or play.entry.name.lower()
        strength = (
            _effort(play, effect) if effort.category_in(effect.words) else play.rolled(effect.amount or 0)
        )
        rounds = None if effect.rounds is None else max(play.rolled(effect.rounds, "rounds"), 1)
        for each in map(play.turn.sheet, whom):
            if not (_shrugs_off(play, each) or each.is_out):
                lasting.affect(play.turn, play.user, each, name, rounds, strength)


def _shrugs_off(play: Play, victim: Character) -> bool:
    incoming = Situation(victim, play.user, frozenset(play.tags))
    immune = are_foes(play.user, victim) and bool(
        IcrpgPassives(play.turn.state, victim).find("immune", incoming)
    )
    if immune:
        play.turn.narrate(f"{victim.name} is immune to {play.entry.name}.", victim)
    return immune


class Ends(Verb):
    name = "ends"
    help = "Lifts the condition of the entry's name."

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        for each in whom:
            play.turn.lift(each, play.entry.name)


class Cleansed(Verb):
    name = "cleansed"
    help = "Lifts every ill effect, and any that is waiting on a timer."

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        """All but 0 HP, what friends have cast, and what the GM gave as a bonus."""
        state = play.turn.state
        for each in whom:
            for name, condition in each.conditions.items():
                maker = state.characters.get(maker_of(each, name) or 0)
                welcome = (maker and not are_foes(maker, each)) or condition.modifier > 0
                if not (welcome or condition.final or name in (DYING, STABLE)):
                    play.turn.lift(each, name)
            call_off(play.turn, each, partial(_is_ill, each))


def _is_ill(victim: Character, maker: Character, effect: Effect) -> bool:
    return are_foes(maker, victim) or (isinstance(effect, Special) and effect.verb == "takes")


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


class Overcome(Verb):
    name = OVERCOME
    help = "Counts effort, and does what follows once that equals the HP."
    words = _EFFORT

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        amount, mark = _effort(play, effect), mark_of(OVERCOME, play.entry)
        for each in whom:
            total = int(each.marks.get(mark, 0)) + amount
            done = total >= each.meter(HP).value
            play.turn.mark(each, mark, None if done else total)
            play.turn.narrate(f"{play.entry.name}: {total} of {each.name}'s {each.meter(HP).value} HP.", each)
            if done:
                run(play.at(each), effect.then)


class Checks(Verb):
    name = "checks"
    help = "Rolls this stat, and what follows takes a success."
    words = (*STATS, DEFENSE)

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        """What follows a "checks" takes a success, and what follows a "resists" a failure."""
        against = None if effect.amount is None else play.rolled(effect.amount)
        for each in whom:
            stat = next(iter(effect.words), DEFENSE)
            if checks.save(play.turn, each, stat, play.entry.name, against) == (effect.verb == "checks"):
                run(play if each.id == play.user_id else play.at(each), effect.then)


class Resists(Checks):
    name = "resists"
    help = "Rolls this stat, and what follows takes a failure."


class Outdone(Verb):
    name = "outdone"
    help = "An opposed roll of this stat. What follows is for each who loses."
    words = tuple(STATS)

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        stat = next(iter(effect.words), "str")
        total = checks.total_of(play.turn, play.user, stat, play.entry.name)
        beaten = [each for each in whom if total > checks.total_of(play.turn, each, stat, "resisting")]
        play.numbers["won"] = len(beaten)
        for each in beaten:
            run(play.at(each), effect.then)


class Pushed(Verb):
    name = "pushed"
    help = "Is moved so many bands from the user."

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        steps = play.rolled(effect.amount or 1) * (1 if effect.verb == "pulled" else -1)
        for each in whom:
            if not _shrugs_off(play, each):
                movement.put(play.turn, each, movement.towards(each, play.user, steps))


class Pulled(Pushed):
    name = "pulled"
    help = "Is moved so many bands towards the user."


class TradesPlaces(Verb):
    name = "trades places"
    help = "With the user."

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        here = ranges.place(play.user)
        movement.put(play.turn, play.user, ranges.place(whom[0]))
        movement.put(play.turn, whom[0], here)


VERBS = (
    Takes(),
    Heals(),
    Affected(),
    Ends(),
    Cleansed(),
    Stabilised(),
    Revived(),
    Felled(),
    Stripped(),
    Overcome(),
    Checks(),
    Resists(),
    Outdone(),
    Pushed(),
    Pulled(),
    TradesPlaces(),
)
