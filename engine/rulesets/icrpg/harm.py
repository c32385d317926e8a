"""Damage and healing: what guards against a blow, what it sets off, and DEFENSE stripped away."""

from engine.effects import harm, triggers
from engine.effects.play import Play
from engine.effects.situation import Situation
from engine.mechanics.sides import are_foes, company
from engine.rulesets.icrpg import checks, circumstances, dying, effort, ranges
from engine.rulesets.icrpg.holdings import mark_of
from engine.rulesets.icrpg.in_force import STRENGTH, IcrpgPassives, made_by, may_have, stored_in
from engine.rulesets.icrpg.innovations import armor, shifting
from engine.rulesets.icrpg.terms import DEFENSE, HARMS, HP, LAST_CHANCE, UNAWARE
from engine.sheet import Reaction
from engine.turn import Turn
from engine.turn.interrupts import ProposedHit, Wound
from engine.world.character import Character
from engine.world.state import State

SHIELD = Reaction("shield", "Break a Common Shield to stop a hit", ("never", "if it would fell me", "always"))
BOND = Reaction("bond", "Of a bonded ally's damage, I take", ("half", "all", "none"))
# The tag of damage borne for a bonded ally, which is not passed on again.
SHARED = "shared"


def choice(character: Character, reaction: Reaction) -> str:
    return character.reactions.get(reaction.name, reaction.choices[0])


def deal(play: Play, victim: Character, amount: int) -> int:
    """The user's effort lands on the victim. It answers with what got through, which is also "dealt"."""
    turn, user = play.turn, play.user
    passives, situation = IcrpgPassives(turn.state, user), play.situation(turn.sheet(victim))
    amount -= _warded_parts(play, turn.sheet(victim))
    if doubled := passives.find("double", situation):
        turn.narrate(f"{doubled[0].entry.name} doubles it against {victim.name}.", user, victim)
        amount *= 2
    if passives.find("spare", situation):
        turn.noted.add((dying.SPARED, victim.id))
    standing = not turn.sheet(victim).is_out
    dealt = play.numbers["dealt"] = suffer(turn, victim, amount, frozenset(play.tags), user)
    turn.noted.discard((dying.SPARED, victim.id))
    if "attack" in play.tags and victim.id != user.id:
        armor.follow_hit(turn, user, victim)
    if dealt and standing:
        shifting.thin_swarm(turn, victim)
    if not dealt or victim.id == user.id or not ranges.can_be_harmed(victim):
        return dealt
    # The mark is on the victim's sheet, where it would give a hidden foe away.
    if not turn.sheet(user).hidden:
        turn.mark(victim, f"{circumstances.HARMED_BY}:{user.id}", True)
    if not any(each.rule.words for each in passives.find("quiet", situation)):
        turn.lift(victim, UNAWARE)
    triggers.fire_for(play.at(victim), "on harm")
    if standing and turn.sheet(victim).is_out:
        triggers.fire_for(play.at(victim), "on kill")
    _stir_foes(play, victim)
    return dealt


def _warded_parts(play: Play, victim: Character) -> int:
    """What the victim's wards stop of the parts of an effort that have their own kind, as a Firebug's has."""
    passives, stopped = IcrpgPassives(play.turn.state, victim), 0
    for kind in HARMS:
        if not (part := play.numbers.get(effort.part_of(kind), 0)):
            continue
        incoming = Situation(victim, play.user, frozenset({kind}))
        wards = (e for verb in ("immune", "resistant") for e in passives.find(verb, incoming) if e.rule.when)
        if ward := next(wards, None):
            less = part if ward.rule.verb == "immune" else part - part // 2
            play.turn.narrate(f"{ward.entry.name} stops {less} of {kind} for {victim.name}.", victim)
            stopped += less
    return stopped


def _stir_foes(play: Play, victim: Character) -> None:
    turn, moment = play.turn, "on foe harmed"
    waiting = may_have(turn.state, moment)
    tags = play.tags | {"afar"} if ranges.distance(play.user, victim) else play.tags
    for other in company(turn.state, victim) if waiting else ():
        if other.id in waiting and are_foes(other, victim) and not turn.sheet(victim).is_out:
            before = turn.state
            triggers.fire(turn, moment, other, victim, tags, play.numbers)
            if turn.state is not before:
                waiting = may_have(turn.state, moment)


def suffer(
    turn: Turn,
    victim: Character,
    amount: int,
    tags: frozenset[str] = frozenset(),
    source: Character | None = None,
) -> int:
    """Damage from anything, a hazard too, less what the victim's guards stop."""
    if turn.sheet(victim).is_out:
        return 0
    return harm.suffer(turn, ProposedHit((source or victim).id, victim.id, HP, amount, tags)) or 0


def suffer_unavoidably(turn: Turn, victim: Character, amount: int) -> None:
    """Damage that no ward lessens. It still sets off the victim's triggers."""
    harm.suffer(turn, ProposedHit(victim.id, victim.id, HP, amount), is_final=True)


def payable(state: State, character: Character) -> int:
    """The HP that the character can give up: all but the last, for one who cannot fall below 1."""
    return max(character.meter(HP).value - bool(IcrpgPassives(state, character).find("floor")), 0)


def pay(turn: Turn, character: Character, amount: int) -> None:
    """Takes HP as a price. That is not damage, so it meets no ward and sets off no trigger."""
    if amount := min(amount, payable(turn.state, turn.sheet(character))):
        turn.do(Wound(character.id, HP, -amount))


def guard(turn: Turn, hit: ProposedHit) -> ProposedHit | None:
    """The wards of this game's own, and the last chance."""
    situation, amount = harm.situation_of(turn, hit), hit.amount
    victim = situation.user
    if hit.meter != HP or victim.is_out:
        return hit
    passives, left = IcrpgPassives(turn.state, victim), victim.meter(HP).value
    for passive in passives.find("absorb", situation):
        soaked = min(stored_in(passive), amount)
        amount -= soaked
        turn.narrate(f"{passive.entry.name} absorbs {soaked} for {victim.name}.", victim)
        turn.mark(victim, mark_of(STRENGTH, passive.entry), stored_in(passive) - soaked)
        if soaked == stored_in(passive):
            turn.lift(victim, passive.entry.name)
    breaks = {"never": False, "always": amount > 0}.get(choice(victim, SHIELD), amount >= left > 0)
    for passive in passives.find("sacrifice", situation) if breaks else ():
        turn.narrate(f"{passive.entry.name} breaks, and saves {victim.name}.", victim)
        armor.wreck(turn, victim, passive.entry.name)
        return None
    for passive in passives.find("split", situation) if SHARED not in situation.tags else ():
        partner = turn.state.characters[made_by(passive) or victim.id]
        if share := {"half": amount // 2, "all": amount, "none": 0}[choice(partner, BOND)]:
            amount -= share
            suffer(turn, partner, share, frozenset({SHARED}))
    if amount >= left > 0 and victim.has(LAST_CHANCE) and not passives.find("floor", situation):
        turn.lift(victim, LAST_CHANCE)
        amount = left - 1 if checks.save(turn, victim, DEFENSE, "all or nothing") else amount
    return hit.down_to(amount)


def fell(turn: Turn, victim: Character) -> bool:
    """To 0 HP with no damage rolled. False if something guards against it."""
    victim = turn.sheet(victim)
    passives, left = IcrpgPassives(turn.state, victim), victim.meter(HP).value
    for passive in passives.find("immune"):
        turn.narrate(f"{passive.entry.name} keeps all harm from {victim.name}.", victim)
        return False
    for passive in passives.find("floor") if left else ():
        turn.narrate(f"{passive.entry.name} leaves 1 HP to {victim.name}.", victim)
        turn.set_meter(victim, HP, 1)
        return False
    if left and victim.has(LAST_CHANCE):
        turn.lift(victim, LAST_CHANCE)
        if checks.save(turn, victim, DEFENSE, "all or nothing"):
            turn.set_meter(victim, HP, 1)
            return False
    if left:
        turn.set_meter(victim, HP, 0)
    return True


def heal(turn: Turn, character: Character, amount: int) -> None:
    sheet = turn.sheet(character)
    is_hurt = amount > 0 and not (sheet.is_out or sheet.meter(HP).is_full)
    if is_hurt and not IcrpgPassives(turn.state, sheet).find("no healing"):
        turn.change(sheet, HP, amount)
