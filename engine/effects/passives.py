"""The passives in force on a character, from what it holds, its conditions and its neighbours."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from engine.consequence import USER, Amount
from engine.dice.limits import DiceError
from engine.dice.outcome import Modifier
from engine.effects.remembering import once_a_state
from engine.effects.rules import rules_of
from engine.effects.situation import Situation
from engine.effects.standing import CORE_PASSIVES, Standing
from engine.mechanics.sides import company_among
from engine.refusal import Refusal
from engine.world.character import Character
from engine.world.state import State


class Passives:
    def __init__(self, state: State, character: Character) -> None:
        self.state, self.character = state, character
        self._by_verb = _in_force(state, character)
        self._rules = self._by_verb.rules

    def waits_for(self, verb: str) -> bool:
        return bool(self._by_verb[verb])

    def find(self, verb: str, situation: Situation | None = None) -> list[Standing]:
        return [each for each in self._by_verb[verb] if self._holds(each, situation)]

    def amounts(self, verb: str, situation: Situation | None = None) -> list[tuple[Standing, Amount]]:
        return list(self.worked_out(self._by_verb[verb], situation))

    def numbers(self, verb: str, situation: Situation | None = None) -> list[int]:
        return [amount for _, amount in self.amounts(verb, situation) if isinstance(amount, int)]

    def for_the_core(self, verb: str, situation: Situation) -> list[tuple[Standing, Amount]]:
        """As `amounts`, unless the ruleset has given the name a meaning of its own."""
        return self.amounts(verb, situation) if self._rules.passives.get(verb) is CORE_PASSIVES[verb] else []

    def modifiers(self, situation: Situation) -> tuple[Modifier, ...]:
        """What they add to the roll of an entry."""
        found = self.for_the_core("bonus", situation)
        return tuple(Modifier(each.entry.name, amount) for each, amount in found if isinstance(amount, int))

    def worked_out(
        self, some: Iterable[Standing], situation: Situation | None = None
    ) -> Iterator[tuple[Standing, Amount]]:
        """Those whose "if" holds, each with a number or dice. One that reads what is not there is dropped."""
        for each in some:
            if self._holds(each, situation):
                with suppress(Refusal, DiceError):
                    yield each, self._as_seen_by(each, situation).settled(self.state, each.rule.amount or 0)

    def _holds(self, standing: Standing, situation: Situation | None) -> bool:
        return not standing.rule.when or self._as_seen_by(standing, situation).holds(standing.rule.when)

    def _as_seen_by(self, standing: Standing, situation: Situation | None) -> Situation:
        return self._rules.as_seen_by(self.state, standing, situation or Situation(self.character))


class _InForce(dict[str, list[Standing]]):
    """By verb. Each is worked out when it is first asked for, since only a few verbs have auras."""

    def __init__(self, state: State, character: Character) -> None:
        self._state, self._character, self.rules = state, character, rules_of(state)

    def __missing__(self, verb: str) -> list[Standing]:
        state, character = self._state, self._character
        found = [each for each in _of(state, character) if each.rule.verb == verb and each.rule.on == USER]
        for other in company_among(self.rules.aura_bearers(state, verb), character):
            auras = [each for each in _of(state, other) if each.rule.verb == verb]
            found += [each for each in auras if self.rules.reaches(each.rule.on, other, character)]
        self[verb] = found
        return found


_in_force = once_a_state(_InForce)


@once_a_state
def _of(state: State, character: Character) -> list[Standing]:
    held, under = rules_of(state).held(state, character), rules_of(state).under(state, character)
    return [
        *(Standing(rule, each, character) for each in held for rule in each.passives),
        *(Standing(rule, each, character, True) for each in under for rule in each.lasting),
    ]
