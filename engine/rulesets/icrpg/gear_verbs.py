"""What an entry may do with gear and stores: keep count, empty, fit, tune, take, and attack again."""

from collections.abc import Iterable

from engine.consequence import ChangeItems, HandOver, Special
from engine.effects import triggers
from engine.effects.play import Play
from engine.effects.situation import Situation
from engine.effects.using import use_entry
from engine.effects.verb import Verb, Whom
from engine.refusal import Refusal
from engine.rulesets.icrpg import attacks, circumstances, effort, harm, holdings, mastery, ranges
from engine.rulesets.icrpg.holdings import EMPTY, FITTED, VESSELS, held, mark_of, store, stored, tags_of
from engine.rulesets.icrpg.in_force import IcrpgPassives, has_fallen
from engine.rulesets.icrpg.terms import EFFORT_DICE, HERO_COIN, HP, STATS
from engine.world.character import Character
from engine.world.entry import Entry
from engine.world.state import State

MAX_EXTRA_ATTACKS = 10
BANKED, LAST_VESSEL = "banked", "last vessel"
# The tag of an entry that stores HP, and pays before the user's own does.
BLOOD = "blood"


def _named(play: Play, lead: str) -> Entry | None:
    """What the action named after “with” or “using”, or what a trigger came "after by"."""
    return next(
        (e for e in held(play.turn.state, play.user) if f"{lead} {e.name.lower()}" in play.tags), None
    )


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
    return character.meter(HP).value + sum(stored(character, each) for each in vessels)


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
        if due := min(due, play.user.meter(HP).value):
            play.turn.change(play.user, HP, -due)


class Fills(Verb):
    name = "fills"
    help = "Moves the user's HP into the entry."
    needs_amount = True

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        room, amount = _room(play), min(play.rolled(effect.amount or 0), play.user.meter(HP).value)
        if amount := amount if room is None else min(amount, room):
            store(play.turn, play.user, play.entry, stored(play.user, play.entry) + amount)
            play.turn.change(play.user, HP, -amount)


class Draws(Verb):
    name = "draws"
    help = "Is healed out of what the entry has stored."

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        there, health = stored(play.user, play.entry), whom[0].meter(HP)
        drawn = min(there, health.maximum - health.value, play.numbers.get("amount") or there)
        store(play.turn, play.user, play.entry, there - drawn)
        harm.heal(play.turn, whom[0], drawn)


class Empties(Verb):
    name = "empties"
    help = "The gear just used runs out."

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        gear, came_after = _named(play, "after by"), {each.removeprefix("after ") for each in play.tags}
        seen = circumstances.seen(play.turn.state, Situation(play.user, play.target, frozenset(came_after)))
        if gear is None or IcrpgPassives(play.turn.state, play.user).find("never empty", seen):
            return
        if play.user.items.get(gear.name, 0) > 1:
            play.turn.narrate(
                f"{play.user.name}'s {gear.name} is empty, and a spare takes its place.", play.user
            )
            play.turn.do(ChangeItems(play.user_id, gear.name, -1))
        else:
            play.turn.narrate(f"{play.user.name}'s {gear.name} is empty.", play.user)
            play.turn.mark(play.user, mark_of(EMPTY, gear), True)


def _empty_gun(play: Play, owner: Character) -> Entry:
    guns = [e for e in held(play.turn.state, owner) if "firearm" in e.tags and holdings.is_empty(owner, e)]
    return _preferred(play, guns, f"{owner.name} has no empty gun.")


def _preferred(play: Play, entries: list[Entry], refusal: str) -> Entry:
    if not entries:
        raise Refusal(refusal)
    return next((each for each in entries if f"with {each.name.lower()}" in play.tags), entries[0])


class Reloads(Verb):
    name = "reloads"
    help = "Refills this entry, or an empty “gun”."
    words = ("gun",)

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        gear = _empty_gun(play, whom[0]) if effect.words else play.entry
        play.turn.mark(whom[0], mark_of(EMPTY, gear), None)
        play.turn.narrate(f"{whom[0].name}'s {gear.name} is full again.", whom[0])


class Scraps(Verb):
    name = "scraps"
    help = "Destroys one of the user's empty guns."

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        play.turn.do(ChangeItems(play.user_id, _empty_gun(play, play.user).name, -1))


class Fits(Verb):
    name = "fits"
    help = "Attaches the entry to what is named after “with”."

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        fits = holdings.fittings(play.turn.state, play.user, play.entry)
        gear = _preferred(play, fits, f"{play.user.name} has nothing that {play.entry.name} fits.")
        play.turn.mark(play.user, mark_of(FITTED, play.entry), gear.name)
        play.turn.narrate(f"{play.entry.name} now goes with {gear.name}.", play.user)


class Tuned(Verb):
    name = "tuned"
    help = "A weapon's effort goes up a category, or to “ultimate”."
    words = ("ultimate",)

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        owner = whom[0]
        arms = filter(holdings.is_weapon, held(play.turn.state, owner))
        untuned = [each for each in arms if mark_of(effort.TUNED, each) not in owner.marks]
        gear = _preferred(play, untuned, f"{owner.name} has no weapon left to tune.")
        play.turn.mark(owner, mark_of(effort.TUNED, gear), len(EFFORT_DICE) if effect.words else 1)
        play.turn.narrate(f"{owner.name}'s {gear.name} is tuned.", owner)


class Armed(Verb):
    name = "armed"
    help = "Is handed one of the user's guns."

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        guns = [each for each in held(play.turn.state, play.user) if "firearm" in each.tags]
        gun = _preferred(play, guns, f"{play.user.name} has no gun to hand over.")
        play.turn.do(HandOver(play.user_id, whom[0].id, gun.name))


class Imbued(Verb):
    name = "imbued"
    help = "Gains one casting of a spell: one at a time, unless in a “stone”."
    words = ("stone",)

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        turn, state, stone = play.turn, play.turn.state, bool(effect.words)
        known = [each for each in held(state, play.user) if each.kind == "spell" and each != play.entry]
        spells = [each for each in known if not stone or "wis spell" in tags_of(each)]
        spell = _preferred(play, spells, f"{play.user.name} knows no spell to put in it.")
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
                play.turn.do(ChangeItems(each.id, name, -1))


class Owed(Verb):
    name = "owed"
    help = "May pick so many on the sheet."
    words = ("int", "wis", "book", "spell", "basic", "loot")

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        mastery.owe(play.turn, play.user, " ".join(effect.words), play.rolled(effect.amount or 1))


class Attacks(Verb):
    name = "attacks"
    help = "An extra attack: “again” is one for each roll, and “chained” has no limit."
    words = ("again", "chained", "close", "sure", "pistol", "ranged")

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        """With the same weapon as the attack before, or with the first that has the tag given."""
        turn, user, words = play.turn, play.user, set(effect.words)
        foes = sorted(circumstances.foes(turn.state, user), key=lambda each: ranges.distance(user, each))
        foes = [each for each in foes if "close" not in words or not ranges.distance(user, each)]
        victim = play.target if play.target and not has_fallen(play.target) else next(iter(foes), None)
        if victim is None or user.stopped_by:
            return
        weapon, kinds = _named(play, "after by"), words & {"pistol", "ranged"}
        arms = attacks.weapons(turn.state, user, victim)
        if kinds:
            weapon = next((each for each in arms if kinds <= set(each.tags)), None)
        if (kinds or weapon) and weapon not in arms:
            return
        if "chained" not in words and not _has_extra_attack(play, once_a_roll="again" in words):
            return
        if weapon:
            tags = attacks.weapon_tags(turn.state, user, weapon, victim)
        else:
            before = {each.removeprefix("after ") for each in play.tags if each.startswith("after ")}
            stat = next((each for each in STATS if each in before), "str")
            tags = attacks.attempt_tags(victim, stat, effort.category_in(before) or "basic")
        turn.narrate(f"{play.entry.name}: {user.name} attacks {victim.name}.", user, victim)
        attacks.strike(Play(turn, weapon or attacks.BARE, user.id, (victim.id,), tags | words & {"sure"}))


def _has_extra_attack(play: Play, *, once_a_roll: bool) -> bool:
    if once_a_roll and not triggers.first_this_round(
        play.turn, play.user, f"roll {play.numbers.get('moment')}"
    ):
        return False
    return any(
        triggers.first_this_round(play.turn, play.user, f"extra {n}") for n in range(MAX_EXTRA_ATTACKS)
    )


class Casts(Verb):
    name = "casts"
    help = "A WIS spell, with no roll."

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        """The spell named after “using”, or else the first WIS spell."""
        state, user = play.turn.state, play.user
        known = [each for each in held(state, user) if "wis spell" in tags_of(each)]
        spell = next(
            (each for each in known if f"using {each.name.lower()}" in play.tags), next(iter(known), None)
        )
        if spell and spell.use:
            ally = next((each for each in state.cast() if f"for {each.id}" in play.tags), user)
            target = {"nobody": None, "foe": play.target}.get(spell.use.aim, ally)
            play.turn.narrate(f"{play.entry.name}: {user.name} casts {spell.name}.", user)
            use_entry(
                Play(play.turn, spell, user.id, (target.id,) if target else (), {"sure"}), concludes=False
            )


GEAR_VERBS = (
    Stores(),
    Keeps(),
    Banks(),
    Pays(),
    Fills(),
    Draws(),
    Empties(),
    Reloads(),
    Scraps(),
    Fits(),
    Tuned(),
    Armed(),
    Imbued(),
    Robbed(),
    Wrecked(),
    Owed(),
    Attacks(),
    Casts(),
)
