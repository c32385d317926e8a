"""The passives in force on a character, from what it holds, its conditions and its neighbours."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from engine.consequence import USER, Amount
from engine.dice.limits import DiceError
from engine.effects.holdings import holdings, holdings_under, is_also
from engine.effects.reach import is_around
from engine.effects.remembering import once_a_state
from engine.effects.rules import EffectRules, rules_of
from engine.effects.situation import Situation, flat_part
from engine.effects.standing import CORE_PASSIVES, Standing
from engine.mechanics.sides import company_among
from engine.names import name_key
from engine.refusal import Refusal
from engine.turn.work import AMOUNT, PASSIVE, spend
from engine.world.character import Character
from engine.world.entry import ROLL
from engine.world.sifting import those
from engine.world.state import State

# The standing order that switches an entry's passives off.
NEVER = "never"


class Passives:
    def __init__(self, state: State, character: Character) -> None:
        self.state, self.character = state, character
        self._by_verb = _in_force(state, character)
        self._rules = self._by_verb.rules

    def waits_for(self, verb: str) -> bool:
        return bool(self._by_verb[verb])

    def find(self, verb: str, situation: Situation | None = None) -> list[Standing]:
        return self.holding(self._by_verb[verb], situation)

    def holding(self, some: Iterable[Standing], situation: Situation | None) -> list[Standing]:
        return [each for each in some if self._holds(each, situation)]

    def is_the_cores(self, verb: str) -> bool:
        """False if the ruleset has given the name a meaning of its own."""
        return self._rules.passives.get(verb) is CORE_PASSIVES[verb]

    def amounts(self, verb: str, situation: Situation | None = None) -> list[tuple[Standing, Amount]]:
        return list(self.worked_out(self._by_verb[verb], situation))

    def numbers(self, verb: str, situation: Situation | None = None) -> list[int]:
        return [amount for _, amount in self.amounts(verb, situation) if isinstance(amount, int)]

    def for_the_core(self, verb: str, situation: Situation) -> list[tuple[Standing, Amount]]:
        """As `amounts`, unless the ruleset has given the name a meaning of its own."""
        return self.amounts(verb, situation) if self.is_the_cores(verb) else []

    def worked_out(
        self, some: Iterable[Standing], situation: Situation | None = None
    ) -> Iterator[tuple[Standing, Amount]]:
        """Those whose "if" holds, each with a number or dice. One that reads what is not there is dropped."""
        for each in some:
            if self._holds(each, situation):
                spend(cost_of(each))
                if isinstance(amount := each.rule.amount or 0, int):
                    yield each, amount
                    continue
                with suppress(Refusal, DiceError):
                    yield each, self.as_seen_by(each, situation).settled(self.state, amount)

    def _holds(self, standing: Standing, situation: Situation | None) -> bool:
        spend(PASSIVE * (1 + len(standing.rule.when)))
        if standing.entry.orders and order_of(standing) == NEVER:
            return False
        return not standing.rule.when or self.as_seen_by(standing, situation).holds(standing.rule.when)

    def as_seen_by(self, standing: Standing, situation: Situation | None) -> Situation:
        seen = self._rules.as_seen_by(self.state, standing, situation or Situation(self.character))
        source, numbers = source_of(self.state, standing)
        tags = seen.tags | {f"order {order_of(standing)}"} if standing.entry.orders else seen.tags
        return aware(self.state, replace(seen, tags=tags, numbers={**seen.numbers, **numbers}, source=source))


class _InForce(dict[str, list[Standing]]):
    """By verb. Each is worked out when it is first asked for, since only a few verbs have auras."""

    def __init__(self, state: State, character: Character) -> None:
        self._state, self._character, self.rules = state, character, rules_of(state)

    def __missing__(self, verb: str) -> list[Standing]:
        state, character = self._state, self._character
        own = holdings_under(self.rules)(state, character).standings
        found = [each for each in own if each.rule.verb == verb and each.rule.on == USER]
        if any(self.rules.aura_bearers(state, verb)):
            found += auras_on(state, character, verb)
        self[verb] = found
        return found


_in_force = once_a_state(_InForce)


def auras_on(state: State, character: Character, verb: str) -> Iterator[Standing]:
    """The passives of this verb that the character's neighbours give it, found as they are needed."""
    rules = rules_of(state)
    bearers = those(state, _has_an_aura) if type(rules) is EffectRules else rules.aura_bearers(state, verb)
    for other in company_among(bearers, character):
        for each in holdings_under(rules)(state, other).auras:
            is_near = each.rule.verb == verb and is_around(each.entry, other, character)
            if is_near and rules.reaches(each.rule.on, other, character):
                yield each


def _has_an_aura(state: State, character: Character) -> bool:
    return bool(holdings(state, character).auras)


def cost_of(standing: Standing) -> int:
    """The work of finding a passive's amount."""
    return AMOUNT if isinstance(standing.rule.amount, str) else PASSIVE


def aware(state: State, situation: Situation) -> Situation:
    """The situation, able to tell what its characters are by their entries, and to read its scene."""
    scene = state.scenes.get(situation.user.scene)
    asking = {"is_also": partial(is_also, state), "bonus_in": partial(_bonus_in, state)}
    return replace(situation, scene=scene.values if scene else {}, **asking)


def _bonus_in(state: State, character: Character, name: str) -> int | None:
    """So `@target.athletics` is what the target adds to Athletics. A bonus cannot itself read a roll."""
    rules, key = rules_of(state), name.replace("_", " ")
    entry = rules.entries(state).get(key)
    if not (entry and entry.kind in ("move", ROLL) and entry.use and entry.use.roll):
        return None
    if rules.is_own_roll(entry.use.roll):
        return None
    alone, passives = Situation(character, tags=frozenset({*entry.tags, key})), Passives(state, character)
    total = flat_part(state, entry.use.roll, alone)
    for each in passives.find("bonus", alone):
        with suppress(Refusal, DiceError):
            seen = replace(passives.as_seen_by(each, alone), bonus_in=None)
            amount = seen.settled(state, each.rule.amount or 0)
            total += amount if isinstance(amount, int) else 0
    return total


def order_of(standing: Standing) -> str:
    """The standing order that the holder has given for the passive's entry, if it takes one."""
    entry = standing.entry
    chosen = standing.holder.reactions.get(name_key(entry.called)) if entry.orders else None
    return chosen if chosen in entry.orders else next(iter(entry.orders), "")


def source_of(state: State, standing: Standing) -> tuple[Character, dict[str, int]]:
    """Whoever caused the condition that a passive comes from, or else its holder, and its level."""
    condition = standing.holder.conditions.get(name_key(standing.entry.name)) if standing.lasting else None
    if not (condition and condition.tie):
        return standing.holder, {}
    levels = standing.entry.use and standing.entry.use.levels
    power = condition.tie.power
    numbers = {"power": power, "above": max(power - levels[0], 0) if levels else 0}
    numbers["rounds_left"] = condition.rounds or 0
    return state.characters.get(condition.tie.by, standing.holder), numbers
