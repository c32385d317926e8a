"""Attempts and attacks: a check that rolls effort, with all that may step in between."""

from collections.abc import Collection

from engine.effects import triggers
from engine.effects.play import Play
from engine.effects.situation import Situation
from engine.mechanics.sides import are_foes, company_among
from engine.refusal import Refusal
from engine.rulesets.icrpg import checks, circumstances, effort, groups, harm, holdings, movement, ranges
from engine.rulesets.icrpg.in_force import IcrpgPassives, has_fallen, may_have
from engine.rulesets.icrpg.innovations import clocks
from engine.rulesets.icrpg.terms import DEFENSE, STATS, UNDETECTED, WORK
from engine.sheet import Reaction
from engine.world.character import Character
from engine.world.entry import Entry
from engine.world.state import State

# Stands in for the weapon where the attempt names none.
BARE = Entry("Attempt")
INTERVENE = Reaction("intervene", "Step in front of an ally, if I can", ("always", "never"))


def attempt_tags(target: Character, stat: str, category: str, said: Collection[str] = ()) -> set[str]:
    tags = {stat, category, *said}
    if ranges.can_be_harmed(target) and tags.isdisjoint(WORK):
        afar = category == "gun" or stat == "dex"
        tags |= {
            "attack",
            *(["ranged"] if afar else []),
            *(["melee"] if not afar and category != "magic" else []),
        }
        if afar and category == "basic":
            tags.add("thrown")
        tags |= {"basic": {"unarmed", "blunt"}, "weapon": {"armed"}, "gun": {"armed"}}.get(category, set())
    elif category in ("basic", "weapon"):
        tags.add("touch")
    return tags


def weapon_tags(state: State, user: Character, weapon: Entry, target: Character) -> set[str]:
    """One that may be thrown is thrown only at a distance. An empty gun is a club, for those who can."""
    tags = holdings.tags_of(weapon) | {"attack", "armed"}
    if "firearm" in tags and holdings.is_empty(user, weapon) and IcrpgPassives(state, user).find("clubs"):
        return {"attack", "armed", "melee", "weapon", "blunt", "str"}
    if {"melee", "ranged"} <= tags:
        tags -= {"melee"} if ranges.distance(user, target) else {"ranged", "thrown"}
    return tags | {effort.category_in(tags) or "weapon", "str" if "melee" in tags else "dex"}


def weapons(state: State, user: Character, target: Character, steps: int = 0) -> list[Entry]:
    """Those that can be used on this target. First are those that reach it with `steps` already spent."""

    def situation(weapon: Entry) -> Situation:
        return Situation(user, target, frozenset(weapon_tags(state, user, weapon, target)))

    def can_use(weapon: Entry) -> bool:
        try:
            vet_arms(state, weapon, circumstances.seen(state, situation(weapon)))
        except Refusal:
            return False
        return True

    gap = ranges.distance(user, target) - max(movement.speed(state, user) - steps, 0)
    usable = [each for each in holdings.held(state, user) if holdings.is_weapon(each) and can_use(each)]
    return sorted(
        usable, key=lambda each: (movement.reach(state, each, situation(each)) < gap, "uses" in each.figures)
    )


def in_hand(state: State, user: Character, target: Character, manner: set[str]) -> Entry | None:
    """The first weapon that rolls this stat and this effort, other than one that a throw uses up."""
    for weapon in weapons(state, user, target):
        tags = weapon_tags(state, user, weapon, target)
        if manner <= tags and "thrown" not in tags:
            return weapon
    return None


def vet_arms(state: State, entry: Entry, situation: Situation) -> None:
    """Of a situation that has been `seen`."""
    if "melee" not in situation.tags and holdings.is_empty(situation.user, entry):
        state_of = "used up" if "uses" in entry.figures else "empty"
        raise Refusal(f"{situation.user.name}'s {entry.name} is {state_of}.")
    if situation.user.has(clocks.resting(entry)):
        raise Refusal(f"{situation.user.name}'s {entry.name} is still recharging.")
    for passive in IcrpgPassives(state, situation.user).find("refuse", situation):
        raise Refusal(f"{passive.entry.name} {' '.join(passive.rule.words)}.")


def vet(state: State, entry: Entry, situation: Situation) -> None:
    """Whatever is done with an entry, and to whomever."""
    user, target = situation.user, situation.target
    vet_arms(state, entry, situation)
    if target is None:
        return
    if target.id == user.id and "attack" in situation.tags:
        raise Refusal(f"{user.name} needs someone or something else to make the attempt on.")
    passives = IcrpgPassives(state, user)
    if are_foes(user, target) and circumstances.is_unseen(IcrpgPassives(state, target), passives):
        raise Refusal(f"{user.name} cannot find {target.name}.")
    rival = state.characters.get(circumstances.duellist(passives) or 0)
    if rival and rival.id != target.id and holdings.is_hostile(situation.tags):
        raise Refusal(f"{user.name} is provoked, and will fight only {rival.name}.")
    movement.require_reach(state, entry, situation, [target])


def stat_in(tags: Collection[str]) -> str:
    return next(each for each in (*STATS, DEFENSE) if each in tags)


def strike(play: Play) -> bool:
    """The play has a target, and tags that give the stat and the effort. True if it hit."""
    turn, user = play.turn, play.user
    if not movement.close_in(play):
        return False
    if "attack" in play.tags:
        triggers.fire(turn, "on attacked", play.targets[0], user, play.tags)
        if play.user.stopped_by:
            return False
        _intervene(play)
    victim, purpose = play.targets[0], "attack" if "attack" in play.tags else "attempt"
    # An aim, or a foe's ignorance, holds for all of this attack even though the attack ends it.
    play.tags |= play.situation().tags & {"aimed", "unaware"}
    if "blunt" in play.tags and IcrpgPassives(turn.state, user).find("sharp", play.situation()):
        play.tags.discard("blunt")
    holdings.attach_fittings(turn, user, play.entry)
    if "melee" not in play.tags:
        holdings.spend_use(turn, user, play.entry)
    hit = checks.check(
        play, stat_in(play.tags), purpose if play.entry is BARE else f"{purpose}, {play.entry.name}"
    )
    hit = hit and not _evades(play, victim)
    if checks.ACTION in play.tags:
        turn.conclude(user, hit)
    if hit and not clocks.starts_work(play, victim):
        groups.widen(play)
        amount = effort.roll(play, effort.category_in(play.tags) or "basic")
        for each in reversed(play.targets):
            if _is_mended(play, each):
                harm.heal(turn, each, amount)
            else:
                harm.deal(play, each, amount)
        triggers.fire_for(play, "on hit")
        triggers.fire_for(play, "on success")
    elif not hit and "attack" in play.tags:
        triggers.fire(turn, "on missed", victim, user, play.tags, play.numbers)
    if "attack" in play.tags:
        play.tags |= set() if hit else {"missed"}
        triggers.fire_for(play, "on attack")
        give_away(play)
    clocks.follow_use(play)
    return hit


def _is_mended(play: Play, target: Character) -> bool:
    """A repair gives a machine or a vehicle HP back. One that is set as a task counts down like any other."""
    return (
        "repair" in play.tags and "mechanical" in play.situation(target).tags and not ranges.is_task(target)
    )


def give_away(play: Play) -> None:
    if not IcrpgPassives(play.turn.state, play.user).find("quiet", play.situation()):
        play.turn.lift(play.user, UNDETECTED)


def _intervene(play: Play) -> None:
    turn, victim = play.turn, play.targets[0]
    keys = may_have(turn.state, "intervene") if are_foes(play.user, victim) else ()
    guards = [each for each in turn.state.characters.values() if each.id in keys] if keys else []
    for guard in company_among(guards, victim):
        able = ranges.includes("close allies", guard, victim) and not guard.stopped_by
        willing = (
            able
            and harm.choice(guard, INTERVENE) == "always"
            and IcrpgPassives(turn.state, guard).find("intervene")
        )
        if willing and triggers.first_this_round(turn, guard, INTERVENE.name):
            turn.narrate(f"{guard.name} steps in front of {victim.name}.", guard, victim)
            play.target_ids = tuple(dict.fromkeys([guard.id, *play.target_ids[1:]]))
            return


def _evades(play: Play, victim: Character) -> bool:
    turn, victim = play.turn, play.turn.sheet(victim)
    if "attack" not in play.tags or has_fallen(victim) or victim.stopped_by:
        return False
    return any(
        triggers.first_this_round(turn, victim, each.entry.name)
        and checks.save(turn, victim, "dex", each.entry.name)
        for each in IcrpgPassives(turn.state, victim).find("evade")
    )
