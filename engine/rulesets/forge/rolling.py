"""The d100: a roll at or under its target, a contest of two, and their odds. A roll of 0 is a failure."""

from collections.abc import Iterable
from fractions import Fraction

from msgspec.structs import replace

from engine.dice.outcome import Modifier
from engine.effects.rules import rules_of
from engine.english import signed
from engine.events.turn import Target
from engine.refusal import Refusal
from engine.rulesets.forge import exertion, free_acts, sustaining
from engine.rulesets.forge.asks import LOCK, Ask, FreeActs
from engine.rulesets.forge.house_rules import TIES
from engine.rulesets.forge.options import TIE, chosen
from engine.rulesets.forge.pools import META
from engine.rulesets.forge.skills import POTLUCK, label, level, listed
from engine.rulesets.forge.standing import condition_of, in_use, standing
from engine.rulesets.forge.sustaining import CONCENTRATION
from engine.rulesets.forge.targets import INWARD, POTLUCK_SKILL, is_improvising, tags_of, target_for
from engine.turn import Turn
from engine.turn.interrupts import ProposedRoll
from engine.world.character import Character
from engine.world.state import State

DIE, SIDES = "1d100", 100
# Skills that cannot be used while keeping still.
_MOVING = ("athletics", "combat", "engineering", "medicine")
_MINDS = ("psyche", "grok", "savoir")


def vet(state: State, actor: Character, ask: Ask) -> None:
    """Of a roll that is the icon's action."""
    free_acts.vet(state, actor, ask.free)
    for each in standing(state, actor, "forbids", tags_of(ask)) if ask.skill else ():
        raise Refusal(f"{each.entry.name} leaves {actor.name} fit for nothing but combat.")
    if ask.skill and ask.skill.is_power and not level(actor, ask.skill.name):
        raise Refusal(f"{actor.name} has no {label(ask.skill.name)}, and a power cannot be tried untrained.")
    if not ask.potluck:
        return
    if not level(actor, POTLUCK):
        raise Refusal(f"{actor.name} has no Potluck.")
    if ask.skill is None or ask.skill.is_power:
        raise Refusal("Potluck stands in for a skill that anyone could learn, as in “roll stealth potluck”.")
    if not is_improvising(actor, ask.skill) and actor.meters[META].value < _potluck_cost(state):
        raise Refusal(
            f"Potluck costs {_potluck_cost(state)} Meta, and {actor.name} has {actor.meters[META].value}."
        )


def attempt(
    turn: Turn,
    actor: Character,
    ask: Ask,
    purpose: str,
    more: Iterable[Modifier] = (),
    *,
    counts: bool = True,
) -> int:
    """The action's own roll. Where its number does not count, a target over 100 succeeds unrolled."""
    # The free acts are done by now, so the sheet has them.
    actor, ask = turn.sheet(actor), replace(ask, free=FreeActs())
    acts = actor.id == turn.cause.actor
    target = target_for(turn.state, actor, ask, (*more, *(turn.ruled_modifiers if acts else ())))
    improvised = ask.skill if ask.potluck and ask.skill and not is_improvising(actor, ask.skill) else None
    if improvised:
        turn.change(actor, META, -_potluck_cost(turn.state))
    _turn_to(turn, actor, ask)
    if acts and turn.verdict is not None:
        # The GM's word settles whether it works, and a die how well.
        best = f"1d{min(max(target.number, 1), SIDES)}"
        rolled = turn.roll(actor, best, purpose).total if turn.verdict and counts else int(turn.verdict)
    elif target.number > SIDES and not counts:
        turn.narrate(f"{actor.name} needs no roll: {_itemised(target)}.", actor)
        rolled = SIDES
    else:
        rolled = throw(turn, actor, purpose, target)
    if improvised and rolled:
        sustaining.begin(turn, actor, rules_of(turn.state).entries(turn.state)[POTLUCK], rolled)
        if turn.sheet(actor).has(f"using {POTLUCK}"):
            turn.mark(actor, POTLUCK_SKILL, improvised.name)
    return rolled


def react(turn: Turn, reactor: Character, ask: Ask, purpose: str, more: Iterable[Modifier] = ()) -> int:
    """A roll that is no action. Someone who cannot act, or is asleep, fails it."""
    reactor = turn.sheet(reactor)
    if exertion.is_helpless(reactor):
        return 0
    target = target_for(turn.state, reactor, ask, more)
    _turn_to(turn, reactor, ask)
    return throw(turn, reactor, purpose, target)


def throw(turn: Turn, character: Character, purpose: str, target: Target) -> int:
    if target.number <= 0:
        turn.narrate(f"{character.name} has no chance at the {purpose}: {_itemised(target)}.", character)
        return 0
    rolled = turn.test(character, DIE, purpose, target)
    return rolled.total if rolled and rolled.succeeded else 0


def margin(state: State, action: int, reaction: int, *, seeks: bool = False) -> int:
    """By how much the actor wins, or 0."""
    return int(action > 0 and _wins_ties(state, seeks)) if action == reaction else max(action - reaction, 0)


def tell_tie(turn: Turn, action: int, reaction: int, actor: Character, reactor: Character) -> None:
    if action and action == reaction:
        turn.narrate(TIES.mark(f"{actor.name} and {reactor.name} are evenly matched."), actor, reactor)


def _wins_ties(state: State, seeks: bool) -> bool:
    """One who seeks is the reactor, though the action is theirs."""
    return (chosen(state, TIE) == "actor") != seeks


def mental_defence(character: Character) -> Ask:
    """Bare ME, or the Broad tier of a mental power where that is higher."""
    minds = [listed(each) for each in _MINDS if level(character, each)]
    best = max(minds, key=lambda each: each.total(character), default=None)
    if best and best.total(character) > character.stats["me"]:
        return Ask().of(best, INWARD)
    return Ask(attributes=("me",), tags=frozenset({INWARD}))


def reaction_target(state: State, reactor: Character, ask: Ask) -> int:
    return 0 if exertion.is_helpless(reactor) else target_for(state, reactor, ask).number


def odds(state: State, action: int, reaction: int = 0, *, seeks: bool = False) -> Fraction:
    """That an actor with the first target beats a reactor with the second."""
    action, reaction = (min(max(each, 0), SIDES) for each in (action, reaction))
    reaction = max(reaction - _wins_ties(state, seeks), 0)
    contested = min(action, reaction)
    dodged = contested * reaction - contested * (contested - 1) // 2
    return Fraction(action * SIDES - dodged, SIDES * SIDES)


def onto_the_target(turn: Turn, roll: ProposedRoll) -> ProposedRoll:
    """In a roll-under that the GM calls for, the modifiers move the target too."""
    if roll.target.needs != "at_most" or not roll.modifiers:
        return roll
    parts = (*(roll.target.modifiers or [Modifier("base", roll.target.number)]), *roll.modifiers)
    return replace(roll, target=Target(sum(each.amount for each in parts), "at_most", parts), modifiers=())


def _turn_to(turn: Turn, character: Character, ask: Ask) -> None:
    if (ask.skill and ask.skill.broad in _MOVING) or LOCK in ask.tags:
        turn.lift(character, exertion.HIDING)
    for entry in in_use(turn.state, character) if ask.skill else ():
        if CONCENTRATION in entry.tags:
            turn.lift(character, condition_of(entry))


def _potluck_cost(state: State) -> int:
    return rules_of(state).entries(state)[POTLUCK].figures["meta"]


def _itemised(target: Target) -> str:
    parts = ", ".join(f"{each.name} {signed(each.amount)}" for each in target.modifiers)
    return f"the target is {target.number}".replace("-", "−") + (f" ({parts})" if parts else "")
