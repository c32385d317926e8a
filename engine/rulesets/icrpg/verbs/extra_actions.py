"""Verbs that give an extra attack or casting."""

from engine.consequence import Special
from engine.effects import triggers
from engine.effects.play import Play
from engine.effects.using import use_entry
from engine.effects.verb import Verb, Whom
from engine.refusal import Refusal
from engine.rulesets.icrpg import attacks, circumstances, effort, movement, ranges
from engine.rulesets.icrpg.holdings import held, tags_of
from engine.rulesets.icrpg.in_force import has_fallen
from engine.rulesets.icrpg.terms import STATS
from engine.rulesets.icrpg.verbs.gear import named_after
from engine.world.character import Character

MAX_EXTRA_ATTACKS = 10


class Attacks(Verb):
    name = "attacks"
    help = "An extra attack: “again” is one for each roll, and “chained” has no limit."
    words = ("again", "chained", "close", "sure", "pistol", "ranged")

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        """With the same weapon as the attack before, or with the first that has the tag given."""
        turn, user, words = play.turn, play.user, set(effect.words)
        foes = sorted(circumstances.foes(turn.state, user), key=lambda each: ranges.distance(user, each))
        foes = [each for each in foes if "close" not in words or not ranges.distance(user, each)]
        victims = [play.target] if play.target and not has_fallen(play.target) else foes
        extra = next(filter(None, (_extra_attack(play, each, words) for each in victims)), None)
        if extra is None or user.stopped_by:
            return
        if "chained" in words or _has_extra_attack(play, once_a_roll="again" in words):
            victim = extra.targets[0]
            turn.narrate(f"{play.entry.name}: {user.name} attacks {victim.name}.", user, victim)
            attacks.strike(extra)


def _extra_attack(play: Play, victim: Character, words: set[str]) -> Play | None:
    """The attack on this victim, or None if it is not allowed or cannot be brought within reach."""
    turn, user = play.turn, play.user
    weapon, kinds = named_after(play, "after by"), words & {"pistol", "ranged"}
    left = movement.bands_left(turn, user)
    arms = attacks.weapons(turn.state, user, victim, movement.speed(turn.state, user) - left)
    if kinds:
        weapon = next((each for each in arms if kinds <= set(each.tags)), None)
    if (kinds or weapon) and weapon not in arms:
        return None
    if weapon:
        tags = attacks.weapon_tags(turn.state, user, weapon, victim)
    else:
        before = {each.removeprefix("after ") for each in play.tags if each.startswith("after ")}
        stat = next((each for each in STATS if each in before), "str")
        tags = attacks.attempt_tags(victim, stat, effort.category_in(before) or "basic")
    extra = Play(turn, weapon or attacks.BARE, user.id, (victim.id,), tags | words & {"sure"})
    try:
        attacks.vet(turn.state, extra.entry, extra.situation())
    except Refusal:
        return None
    reach = movement.reach(turn.state, extra.entry, extra.situation())
    return extra if ranges.distance(user, victim) <= reach + left else None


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
