"""Verbs that apply and lift conditions."""

from functools import partial

from engine.consequence import Effect, Special
from engine.effects.play import Play
from engine.effects.situation import Situation
from engine.effects.verb import Verb, Whom
from engine.effects.verbs.after import call_off
from engine.mechanics.sides import are_foes
from engine.rulesets.icrpg import effort, lasting
from engine.rulesets.icrpg.in_force import IcrpgPassives, maker_of
from engine.rulesets.icrpg.terms import DYING, STABLE
from engine.rulesets.icrpg.verbs.health import EFFORT_WORDS, effort_of
from engine.world.character import Character


class Affected(Verb):
    name = "affected"
    help = "A condition of the entry's name, or of the name that follows. An amount is its @stored."
    words = None

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        name = " ".join(word for word in effect.words if word not in EFFORT_WORDS) or play.entry.name.lower()
        strength = (
            effort_of(play, effect) if effort.category_in(effect.words) else play.rolled(effect.amount or 0)
        )
        rounds = None if effect.rounds is None else max(play.rolled(effect.rounds, "rounds"), 1)
        for each in map(play.turn.sheet, whom):
            if not (shrugs_off(play, each) or each.is_out):
                lasting.affect(play.turn, play.user, each, name, rounds, strength)


def shrugs_off(play: Play, victim: Character) -> bool:
    """Whether the victim is immune to a foe's entry, which is then narrated."""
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
