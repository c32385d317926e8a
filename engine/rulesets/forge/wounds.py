"""From a roll to damage, and what stands between the damage and Trauma: armour, then powers."""

from engine.mechanics import meters
from engine.rulesets.forge import gear, rolling
from engine.rulesets.forge.asks import Ask
from engine.rulesets.forge.gear import AREAS, DURABILITY, Weapon
from engine.rulesets.forge.house_rules import ARMOUR, IGNORANCE
from engine.rulesets.forge.options import ROUNDING, chosen
from engine.rulesets.forge.pools import META, TRAUMA, VITALITY
from engine.rulesets.forge.scales import TORSO, to_ten
from engine.rulesets.forge.skills import listed
from engine.rulesets.forge.standing import note, noted, standing
from engine.rulesets.forge.sustaining import COMING_DUE
from engine.rulesets.forge.targets import INWARD
from engine.sheet import Reaction
from engine.turn import Turn
from engine.turn.interrupts import ProposedHit
from engine.world.state import State

NEVER = "never"
SHRUGGING = Reaction("ignorance", IGNORANCE.mark("With Ignorance, shrug off wounds"), ("always", NEVER))
# The tags of a hit that no armour stops.
PAST_ARMOUR = frozenset({"nowhere", "poison", "fall"})


def damage(state: State, roll: int, weapon: Weapon) -> int:
    """The tens digit times the multiplier. Under 10 it is half the multiplier, rounded up."""
    tens = (to_ten(roll) if chosen(state, ROUNDING) == "targets_and_damage" else roll) // 10
    dealt = tens * weapon.multiplier or ((weapon.multiplier + 1) // 2 if roll > 0 else 0)
    return dealt if weapon.ceiling is None else min(dealt, weapon.ceiling)


def armour_absorbs(turn: Turn, hit: ProposedHit) -> ProposedHit | None:
    if hit.meter != TRAUMA or hit.tags & PAST_ARMOUR or not hit.has_kind:
        return hit
    victim, left = turn.state.characters[hit.victim], hit.amount
    for item, entry in gear.armour(turn.state, victim, next((a for a in AREAS if a in hit.tags), TORSO)):
        if stopped := min(left, entry.figures[DURABILITY], gear.trauma_left(victim, item, entry)):
            left -= stopped
            stands = gear.wear(turn, victim, item, stopped)
            told = f"{victim.name}'s {gear.short_name(item)} stops {stopped}, and {stands}."
            turn.narrate(ARMOUR.mark(told) if stands == gear.RUINED else told, victim)
    for hide in standing(turn.state, victim, "armour", hit.tags):
        if stopped := min(left, hide.amount):
            left -= stopped
            turn.narrate(f"{victim.name}'s {hide.entry.name} hide stops {stopped}.", victim)
    return hit.down_to(left)


def sadism_feeds(turn: Turn, hit: ProposedHit) -> ProposedHit:
    user = turn.state.characters[hit.attacker]
    for each in standing(turn.state, user, "feeds") if hit.meter == TRAUMA and user.id != hit.victim else ():
        tally = noted(user, each.entry, "tally")
        if fed := min(hit.amount, each.amount - tally):
            turn.mark(user, note(each.entry, "tally"), tally + fed)
            turn.narrate(f"{user.name} feeds on the pain: {fed} Vitality.", user)
            meters.stretch(turn, user, turn.pool(user, VITALITY), fed)
    return hit


def ignorance_shrugs(turn: Turn, hit: ProposedHit) -> ProposedHit | None:
    victim = turn.state.characters[hit.victim]
    meta, found = victim.meters[META].value, standing(turn.state, victim, "shrugs", hit.tags)
    unwilling = victim.reactions.get(SHRUGGING.name) == NEVER or standing(turn.state, victim, "forbids")
    if not _is_fresh_wound(turn, hit) or unwilling or not (found and meta and turn.has_dice):
        return hit
    name = found[0].entry.name
    if ignored := min(
        rolling.react(turn, victim, Ask().of(listed("ignorance"), INWARD), name), hit.amount, meta
    ):
        turn.narrate(f"{victim.name} ignores {ignored} of it.", victim)
        turn.change(victim, META, -ignored)
    return hit.down_to(hit.amount - ignored)


def blood_defers(turn: Turn, hit: ProposedHit) -> ProposedHit | None:
    victim, left = turn.state.characters[hit.victim], hit.amount
    for each in standing(turn.state, victim, "defers") if _is_fresh_wound(turn, hit) else ():
        if deferred := min(left, each.amount):
            left -= deferred
            turn.mark(victim, note(each.entry, "tally"), noted(victim, each.entry, "tally") + deferred)
            turn.narrate(f"{victim.name} puts off {deferred} of it.", victim)
    return hit.down_to(left)


def _is_fresh_wound(turn: Turn, hit: ProposedHit) -> bool:
    """What a power put off cannot be put off again."""
    return hit.meter == TRAUMA and (hit.has_kind or (COMING_DUE, hit.victim) not in turn.noted)


INTERRUPTS = (armour_absorbs, ignorance_shrugs, blood_defers, sadism_feeds)
