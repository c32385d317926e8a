"""An attack, and the defence that answers it."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Literal

from engine.dice.outcome import Modifier
from engine.events.ruling import Blow
from engine.mechanics.sides import are_foes
from engine.moves.rule import Parameter
from engine.refusal import Refusal
from engine.rulesets.forge import (
    exertion,
    free_acts,
    gear,
    house_rules,
    pools,
    reach,
    rolling,
    stealth,
    sustaining,
    treatments,
    wounds,
)
from engine.rulesets.forge.asks import Ask, modifiers_in
from engine.rulesets.forge.checks import MODIFIERS, MOVING, RolledMove
from engine.rulesets.forge.gear import LIMBS, Weapon
from engine.rulesets.forge.options import PARTIAL_DEFENCE, chosen
from engine.rulesets.forge.pools import TRAUMA, VITALITY
from engine.rulesets.forge.scales import AIM, PARTS, TORSO
from engine.rulesets.forge.scene import company
from engine.rulesets.forge.skills import listed
from engine.rulesets.forge.standing import in_use, standing
from engine.rulesets.forge.targets import ATTACK, DEFENCE, ROUNDED, can_use, movement, rounding, target_for
from engine.rulesets.forge.wounds import NEVER
from engine.sheet import Reaction
from engine.turn import Turn
from engine.world.character import Character
from engine.world.move import Argument, Move
from engine.world.state import State

VICTIM = Parameter("target", "character", "Whom")
WEAPON = Parameter("weapon", "item", "With", False, word="with")
LIMB = Parameter("limb", "choice", "Or with", False, LIMBS, word="with", shown="with a {}")
AIMING = Parameter(AIM, "choice", "Aim at", False, tuple(PARTS), usual=TORSO, shown="aiming at the {}")
_UNLESS_CONCENTRATING = "unless it ends Vertigo"
DEFENDING = Reaction(
    "defence", house_rules.DEFENCE.mark("Defend against attacks"), ("always", _UNLESS_CONCENTRATING, NEVER)
)
TUMBLING = Reaction(
    "acrobatics", house_rules.ACROBATICS.mark("With Acrobatics, tumble to dodge"), ("always", NEVER)
)
_TUMBLE = Ask().of(listed("acrobatics"), DEFENCE)


class Attack(RolledMove):
    name = "attack"
    help = (
        "Roll against their defence. "
        + house_rules.DAMAGE.mark("The tens of your margin, times the weapon, is the damage.")
        + house_rules.FIGHTS.mark(" It puts everyone here in combat.")
    )
    aliases = ("hit", "strike", "shoot", "stab")
    parameters = (VICTIM, AIMING, MOVING, WEAPON, LIMB, MODIFIERS)

    def ask(self, state: State, actor: Character, move: Move) -> Ask:
        return modifiers_in(move).of(weapon_named(state, actor, move).skill, ATTACK)

    def vet(self, state: State, actor: Character, move: Move) -> None:
        super().vet(state, actor, move)
        victim = state.character(move.number(VICTIM.name))
        if victim.id == actor.id and modifiers_in(move).word("distance") != "suicide":
            raise Refusal(f"Name someone else for {actor.name} to attack.")
        stealth.require_found(actor, victim)
        ask = modifiers_in(move)
        feet = reach.feet_apart(state, actor, ask)
        if feet and not weapon_named(state, actor, move).is_missile:
            reach.require_touch(actor, victim, feet, ask)

    def perform(self, turn: Turn, actor: Character, move: Move) -> None:
        victim = turn.state.character(move.number(VICTIM.name))
        weapon, ask = weapon_named(turn.state, actor, move), self.ask(turn.state, actor, move)
        defends = _defends(turn.state, victim, actor)
        stealth.give_away(turn, actor)
        gear.take_up(turn, actor, weapon)
        exertion.start_fight(turn, actor, victim)
        rolled = rolling.attempt(turn, actor, ask, ATTACK, _how_they_move(turn.state, victim))
        parried = _defend(turn, turn.sheet(victim)) if rolled and defends and turn.verdict is None else 0
        hits = bool(rolling.margin(turn.state, rolled, parried))
        turn.conclude(actor, hits)
        rolling.tell_tie(turn, rolled, parried, actor, victim)
        if hits:
            _wound(turn, actor, victim, weapon, ask.word(AIM) or TORSO, rolled, parried)
        else:
            turn.narrate(
                f"{victim.name} dodges." if rolled else f"{actor.name} misses {victim.name}.",
                actor,
                victim,
                blow=_as_blow("dodge" if rolled else "miss", actor, victim, weapon),
            )
        # Paid last, so that a blow which takes the last of it is still struck.
        turn.spend(actor, VITALITY, 1, "attacking")

    def odds(self, state: State, actor: Character, move: Move) -> Fraction:
        victim = state.character(move.number(VICTIM.name))
        attack = self._target(state, actor, move)
        if not _defends(state, victim, actor):
            return rolling.odds(state, attack)
        built = target_for(state, victim, _defence(state, victim))
        exact = built.number - sum(each.amount for each in built.modifiers if each.name == ROUNDED)
        best = min(max(target_for(state, victim, _TUMBLE).number, 0), 100) if tumbles(state, victim) else 0
        helped = (exact + rolled // 2 for rolled in range(1, best + 1))
        tumbled = sum(rolling.odds(state, attack, each + rounding(state, each)) for each in helped)
        return (tumbled + (100 - best) * rolling.odds(state, attack, built.number)) / 100

    def warnings(self, state: State, actor: Character, move: Move) -> Iterable[str]:
        if self._target(state, actor, move) <= 0:
            yield "The target is 0 or less, so this cannot succeed."
        yield from treatments.warnings(actor)

    def passes_over(self, state: State, actor: Character, target: Character) -> bool:
        return stealth.eludes(target, actor) or pools.is_incapacitated(target)

    def as_called(self, state: State, actor: Character, move: Move, alias: str) -> Move:
        if alias not in ("shoot", "stab") or move.arguments.keys() & {WEAPON.name, LIMB.name}:
            return move
        held = (
            weapon_named(state, actor, move),
            *(e for e in gear.weapons(state, actor).values() if e.is_held),
        )
        fit = next((each for each in held if each.is_missile == (alias == "shoot")), None)
        if fit is None and alias == "shoot":
            raise Refusal(f"{actor.name} has nothing to shoot with.")
        return move if fit is None or fit is held[0] else move.given(weapon=fit.name)

    def in_full(self, state: State, actor: Character, move: Move) -> Move:
        weapon, move = weapon_named(state, actor, move), super().in_full(state, actor, move)
        rest = {name: value for name, value in move.arguments.items() if name != LIMB.name}
        return Move(move.name, rest | {(WEAPON if weapon.is_held else LIMB).name: weapon.name}, move.fallback)

    def offered(self, state: State, actor: Character, parameter: Parameter) -> Sequence[Argument] | None:
        if parameter.kind == "character":
            others = [each for each in company(state, actor) if not self.is_gone(state, actor, each)]
            return [each.id for each in sorted(others, key=lambda each: not are_foes(actor, each))]
        return to_hand(state, actor, parameter)

    def _target(self, state: State, actor: Character, move: Move) -> int:
        victim = state.character(move.number(VICTIM.name))
        return target_for(state, actor, self.ask(state, actor, move), _how_they_move(state, victim)).number


def weapon_named(state: State, actor: Character, move: Move) -> Weapon:
    named = move.arguments.get(WEAPON.name) or move.arguments.get(LIMB.name)
    if named is None:
        draws = modifiers_in(move).free.draws
        return free_acts.drawn(state, actor, draws) if draws else gear.ready(state, actor)
    if weapon := gear.weapons(state, actor).get(str(named)):
        return weapon
    raise Refusal(f"{actor.name} cannot fight with the {gear.short_name(str(named))} just now.")


def tumble(turn: Turn, character: Character, purpose: str) -> int:
    """Half of an Acrobatics roll, which is free but for a point of Vitality."""
    rolled = rolling.react(turn, character, _TUMBLE, purpose)
    turn.spend(character, VITALITY, 1, "tumbling")
    return rolled // 2


def to_hand(state: State, actor: Character, parameter: Parameter) -> list[Argument] | None:
    if parameter.name not in (WEAPON.name, LIMB.name):
        return None
    return [
        name for name, each in gear.weapons(state, actor).items() if each.is_held == (parameter is not LIMB)
    ]


def _how_they_move(state: State, victim: Character) -> list[Modifier]:
    moving = movement(state, victim, Ask(tags=frozenset({DEFENCE})))
    return [Modifier(f"victim {moving.name}", moving.amount)]


def _defends(state: State, victim: Character, attacker: Character) -> bool:
    choice = victim.reactions.get(DEFENDING.name)
    concentrates = any(sustaining.CONCENTRATION in each.tags for each in in_use(state, victim))
    unwilling = choice == NEVER or (choice == _UNLESS_CONCENTRATING and concentrates)
    unaware = stealth.is_concealed(attacker) and not standing(state, victim, "senses the unseen")
    return not (unwilling or unaware or exertion.is_helpless(victim) or victim.id == attacker.id)


def _defence(state: State, victim: Character) -> Ask:
    return Ask().of(gear.ready(state, victim).skill, DEFENCE)


def tumbles(state: State, victim: Character) -> bool:
    if not can_use(victim, "acrobatics") or exertion.is_helpless(victim):
        return False
    barred = standing(state, victim, "forbids") or standing(state, victim, "zeroes")
    return victim.reactions.get(TUMBLING.name) != NEVER and victim.meters[VITALITY].value > 1 and not barred


def _defend(turn: Turn, victim: Character) -> int:
    target, bonus = _defence(turn.state, victim), 0
    if tumbles(turn.state, victim) and ("tumbled", victim.id) not in turn.noted:
        turn.noted.add(("tumbled", victim.id))
        bonus = tumble(turn, victim, "Acrobatics")
    rolled = rolling.react(turn, victim, target, DEFENCE, [Modifier("Acrobatics", bonus)])
    turn.spend(victim, VITALITY, 1, "defending")
    return rolled


def _wound(
    turn: Turn, actor: Character, victim: Character, weapon: Weapon, part: str, rolled: int, parried: int
) -> None:
    rule = chosen(turn.state, PARTIAL_DEFENCE)
    counted = rolling.margin(turn.state, rolled, parried) if rule == "margin" else rolled
    dealt = wounds.damage(turn.state, counted, weapon)
    if rule == "damage":
        dealt = max(dealt - wounds.damage(turn.state, parried, gear.ready(turn.state, turn.sheet(victim))), 0)
    spot = "" if part in (TORSO, "absurd") else part
    where = victim.name + (f"'s {spot}" if spot else "")
    turn.narrate(
        f"{actor.name} hits {where} by {counted} with the {weapon}: {dealt} damage.",
        actor,
        victim,
        blow=_as_blow("hit", actor, victim, weapon, spot),
    )
    if dealt:
        turn.hit(actor, victim, TRAUMA, dealt, PARTS[part][1], *(["missile"] if weapon.is_missile else []))


def _as_blow(
    kind: Literal["hit", "miss", "dodge"], actor: Character, victim: Character, weapon: Weapon, part: str = ""
) -> Blow:
    manner = "missile" if weapon.is_missile else "" if weapon.is_held else "limb"
    return Blow(kind, (victim.id,), actor.id, gear.short_name(weapon.name), manner, part=part)
