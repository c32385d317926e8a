"""Verbs that keep a count, dice or HP in an entry."""

from engine.consequence import Special
from engine.effects.play import Play
from engine.effects.verb import Verb, Whom
from engine.rulesets.icrpg import harm, holdings
from engine.rulesets.icrpg.holdings import held, mark_of, store, stored
from engine.rulesets.icrpg.in_force import IcrpgPassives
from engine.rulesets.icrpg.terms import HP
from engine.world.character import Character
from engine.world.state import State

BANKED = "banked"
# The tag of an entry that stores HP, and pays before the user's own does.
BLOOD = "blood"


def _room(play: Play) -> int | None:
    most = max(IcrpgPassives(play.turn.state, play.user).numbers("capacity", play.situation()), default=None)
    return None if most is None else max(most - stored(play.user, play.entry), 0)


class Stores(Verb):
    name = "stores"
    help = "Adds to the @stored of this entry, or of the one named."
    words = None
    needs_amount = True

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        room, amount = _room(play), play.rolled(effect.amount or 0)
        more = amount if room is None else min(amount, room)
        entry = holdings.entry_named(play.turn.state, " ".join(effect.words)) or play.entry
        store(play.turn, play.user, entry, stored(play.user, entry) + more)


class Keeps(Verb):
    name = "keeps"
    help = "Sets the entry's @stored."
    needs_amount = True

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        store(play.turn, play.user, play.entry, play.rolled(effect.amount or 0))


class Banks(Verb):
    name = "banks"
    help = "Stores a die, up to the entry's figure “dice”."
    needs_amount = True

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        mark = mark_of(BANKED, play.entry)
        count = int(play.user.marks.get(mark, 0)) if stored(play.user, play.entry) else 0
        if count < play.entry.figures.get("dice", 1):
            play.turn.mark(play.user, mark, count + 1)
            Stores().run(play, whom, effect)


def blood_of(state: State, character: Character) -> int:
    """All the HP that the character could pay."""
    vessels = (each for each in held(state, character) if BLOOD in each.tags)
    return harm.payable(state, character) + sum(stored(character, each) for each in vessels)


class Pays(Verb):
    name = "pays"
    help = "Spends HP, stored HP first."
    needs_amount = True

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        due = play.rolled(effect.amount or 0, "cost")
        for vessel in held(play.turn.state, play.user):
            if BLOOD in vessel.tags:
                drawn = min(due, stored(play.user, vessel))
                store(play.turn, play.user, vessel, stored(play.user, vessel) - drawn)
                due -= drawn
        harm.pay(play.turn, play.user, due)


class Fills(Verb):
    name = "fills"
    help = "Moves the user's HP into the entry."
    needs_amount = True

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        room = _room(play)
        amount = min(play.rolled(effect.amount or 0), harm.payable(play.turn.state, play.user))
        if amount := amount if room is None else min(amount, room):
            store(play.turn, play.user, play.entry, stored(play.user, play.entry) + amount)
            harm.pay(play.turn, play.user, amount)


class Draws(Verb):
    name = "draws"
    help = "Is healed out of what the entry has stored."

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        there, health = stored(play.user, play.entry), whom[0].meter(HP)
        drawn = min(there, health.maximum - health.value, play.numbers.get("amount") or there)
        store(play.turn, play.user, play.entry, there - drawn)
        harm.heal(play.turn, whom[0], drawn)
