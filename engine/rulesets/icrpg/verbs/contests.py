"""Verbs that roll or count effort, and then run further effects."""

from engine.consequence import Special
from engine.effects.play import Play
from engine.effects.running import run
from engine.effects.verb import Verb, Whom
from engine.rulesets.icrpg import checks
from engine.rulesets.icrpg.holdings import mark_of
from engine.rulesets.icrpg.terms import DEFENSE, HP, STATS
from engine.rulesets.icrpg.verbs.health import EFFORT_WORDS, effort_of

OVERCOME = "overcome"


class Overcome(Verb):
    name = OVERCOME
    help = "Counts effort, and does what follows once that equals the HP."
    words = EFFORT_WORDS

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        amount, mark = effort_of(play, effect), mark_of(OVERCOME, play.entry)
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
        purpose = "check" if play.is_ruling else play.entry.name
        for each in whom:
            stat = next(iter(effect.words), DEFENSE)
            if checks.save(play.turn, each, stat, purpose, against) == (effect.verb == "checks"):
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
        purpose = "contest" if play.is_ruling else play.entry.name
        total = checks.total_of(play.turn, play.user, stat, purpose)
        beaten = [each for each in whom if total > checks.total_of(play.turn, each, stat, "resisting")]
        play.numbers["won"] = len(beaten)
        for each in beaten:
            run(play.at(each), effect.then)
