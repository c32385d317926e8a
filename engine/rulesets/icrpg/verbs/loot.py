"""Verbs that give, take and destroy items."""

from collections.abc import Iterable

from engine.consequence import ChangeItems, HandOver, Special
from engine.effects.play import Play
from engine.effects.verb import Verb, Whom
from engine.rulesets.icrpg import holdings, mastery
from engine.rulesets.icrpg.holdings import VESSELS, held, tags_of
from engine.rulesets.icrpg.in_force import IcrpgPassives
from engine.rulesets.icrpg.innovations import armor
from engine.rulesets.icrpg.terms import HERO_COIN
from engine.rulesets.icrpg.verbs.gear import preferred
from engine.world.character import Character

LAST_VESSEL = "last vessel"


class Armed(Verb):
    name = "armed"
    help = "Is handed one of the user's guns."

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        guns = [each for each in held(play.turn.state, play.user) if "firearm" in each.tags]
        gun = preferred(play, guns, f"{play.user.name} has no gun to hand over.")
        play.turn.do(HandOver(play.user_id, whom[0].id, gun.name))


class Imbued(Verb):
    name = "imbued"
    help = "Gains one casting of a spell: one at a time, unless in a “stone”."
    words = ("stone",)

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        turn, state, stone = play.turn, play.turn.state, bool(effect.words)
        known = [each for each in held(state, play.user) if each.kind == "spell" and each != play.entry]
        spells = [each for each in known if not stone or "wis spell" in tags_of(each)]
        spell = preferred(play, spells, f"{play.user.name} knows no spell to put in it.")
        name = f"{VESSELS[stone]} {spell.name}"
        if not stone:
            earlier = str(play.user.marks.get(LAST_VESSEL, ""))
            for bearer in [each for each in state.cast() if earlier in each.items][:1]:
                turn.do(ChangeItems(bearer.id, earlier, -1))
            turn.mark(play.user, LAST_VESSEL, name)
        turn.do(ChangeItems(whom[0].id, name))


def _loot(play: Play, owner: Character, safe: Iterable[str]) -> list[str]:
    entries = {name: holdings.entry_named(play.turn.state, name) for name in owner.items if name != HERO_COIN}
    return [
        name for name, e in entries.items() if not e or (e.kind == "item" and set(safe).isdisjoint(e.tags))
    ]


class Robbed(Verb):
    name = "robbed"
    help = "An item goes to the user."

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        for each in whom:
            loot = (
                [] if IcrpgPassives(play.turn.state, each).find("secure") else _loot(play, each, ["psionic"])
            )
            if loot:
                play.turn.do(HandOver(each.id, play.user_id, loot[0]))
            else:
                play.turn.narrate(f"{each.name} has nothing that can be taken.", each)


class Wrecked(Verb):
    name = "wrecked"
    help = "So many items are destroyed."

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        count = play.rolled(effect.amount or 1)
        for each in whom:
            for name in _loot(play, each, ["psionic", "unbreakable"])[:count]:
                armor.wreck(play.turn, each, name)


class Owed(Verb):
    name = "owed"
    help = "May pick so many on the sheet."
    words = ("int", "wis", "book", "spell", "basic", "loot")

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        mastery.owe(play.turn, play.user, " ".join(effect.words), play.rolled(effect.amount or 1))
