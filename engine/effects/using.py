"""Using an entry: whether it can be, its cost, its roll and what follows; and the entry as a move."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING

from engine import consequence as c
from engine.effects.entry import Cost, Entry, Use
from engine.effects.play import Play
from engine.effects.rules import EffectRules
from engine.effects.running import run
from engine.effects.situation import Situation
from engine.mechanics.consequences import with_amount
from engine.mechanics.sides import are_foes
from engine.moves.rule import MoveRule, Parameter
from engine.names import figure_key, name_key
from engine.refusal import Refusal
from engine.rulesets import ruleset_named
from engine.state import Character, State
from engine.world.move import Argument, Move

if TYPE_CHECKING:
    from engine.turn import Turn

MONEY = "money"
TARGETS = ("target", "second", "third", "fourth", "fifth")
AMOUNT = Parameter("amount", "number", "How much to put into it", required=False, bounds=(0, 1000))


def rules_of(state: State) -> EffectRules:
    return ruleset_named(state.ruleset).effects


def vet(state: State, entry: Entry, situation: Situation) -> None:
    use, user = entry.use or Use(), situation.user
    if use.aim != "nobody" and situation.target is None:
        raise Refusal(f"{entry.name} needs a target. Say whom.")
    seen = rules_of(state).seen(state, situation)
    for cost in use.costs:
        amount, there = seen.settled(state, cost.amount), _purse(user, cost)[0]
        if there < (amount if isinstance(amount, int) else 1):
            raise Refusal(f"{entry.name} costs {amount} {cost.name}, and {user.name} has {there}.")
    if not rules_of(state).is_own_roll(use.roll):
        for formula in use.roll, use.against:
            seen.filled_in(state, formula)
    rules_of(state).vet(state, entry, situation)


def use_entry(play: Play, *, concludes: bool = True) -> bool:
    """Pays, rolls and runs what follows. Against something of the target's, each target has its own roll.

    A free action or a reaction does not conclude, since it is not what the action stands or falls by.
    """
    use, rules = play.entry.use or Use(), play.turn.ruleset.effects
    for cost in use.costs:
        if amount := play.rolled(cost.amount, "cost"):
            play.turn.do(with_amount(_purse(play.user, cost)[1], -amount))
    apart = "@target" in use.against and len(play.targets) > 1
    outcomes = []
    for each in [replace(play.at(one), tags=set(play.tags)) for one in play.targets] if apart else [play]:
        outcomes.append(rules.roll(each, use))
        if concludes and each.user_id == play.turn.cause.actor:
            play.turn.conclude(each.user, outcomes[-1])
        run(each, (*use.success, *use.critical * ("critical" in each.tags)) if outcomes[-1] else use.failure)
    rules.used(play, any(outcomes))
    return any(outcomes)


def _purse(user: Character, cost: Cost) -> tuple[int, c.Consequence]:
    """How much there is to pay with, and the consequence that pays."""
    if meter := user.meters.get(figure_key(cost.name)):
        return meter.value, c.ChangeMeter(user.id, meter.name, 0)
    if name_key(cost.name) == MONEY:
        return user.money, c.ChangeMoney(user.id, 0)
    count = sum(count for name, count in user.items.items() if name_key(name) == name_key(cost.name))
    return count, c.ChangeItems(user.id, cost.name, 0)


class EntryMove(MoveRule):
    """An entry as a move of its own name, with its parameters, its refusals and its odds."""

    rolls = True

    def __init__(self, entry: Entry) -> None:
        self.entry, self.use = entry, entry.use or Use()
        first, *more = TARGETS[: self.use.targets]
        aimed = [
            Parameter(first, "character", "On whom"),
            *(Parameter(each, "character", "And", False, word="and", role="spare") for each in more),
        ]
        parameters = aimed * (self.use.aim != "nobody") + [AMOUNT] * ("@amount" in repr(self.use))
        # A built-in move declares these on its class.
        vars(self).update(
            name=name_key(entry.name),
            aliases=(name_key(entry.name),),
            help=entry.text,
            parameters=tuple(parameters),
        )

    def vet(self, state: State, actor: Character, move: Move) -> None:
        if self.entry.kind != "move" and self.entry not in rules_of(state).held(state, actor):
            raise Refusal(f"{actor.name} has no {self.entry.name}.")
        for situation in self._situations(state, actor, move):
            vet(state, self.entry, situation)

    def perform(self, turn: Turn, actor: Character, move: Move) -> None:
        use_entry(Play(turn, self.entry, actor.id, _named(move), set(self.entry.tags), _numbers(move)))

    def odds(self, state: State, actor: Character, move: Move) -> Fraction | None:
        return rules_of(state).odds(state, self.entry, self.use, self._situations(state, actor, move)[0])

    def warnings(self, state: State, actor: Character, move: Move) -> Iterable[str]:
        if self.use.costs:
            yield f"It costs {' and '.join(f'{each.amount} {each.name}' for each in self.use.costs)}."

    def offered(self, state: State, actor: Character, parameter: Parameter) -> Sequence[Argument] | None:
        if parameter.kind != "character":
            return None
        here = [each for each in state.cast() if not self.is_gone(state, actor, each)]
        return [each.id for each in here if suits(self.use, actor, each)]

    def needs_gm(self, state: State, actor: Character, move: Move) -> bool:
        return self.entry.needs_gm

    def _situations(self, state: State, actor: Character, move: Move) -> list[Situation]:
        targets = [state.characters.get(key) for key in _named(move)] or [None]
        return [Situation(actor, each, frozenset(self.entry.tags), _numbers(move)) for each in targets]


def suits(use: Use, user: Character, target: Character) -> bool:
    """Whether the target is worth offering. A player may still type any other."""
    return use.aim == "anyone" or are_foes(user, target) == (use.aim == "foe")


def _named(move: Move) -> tuple[int, ...]:
    return tuple(dict.fromkeys(move.number(each) for each in TARGETS if each in move.arguments))


def _numbers(move: Move) -> dict[str, int]:
    return {AMOUNT.name: int(move.arguments.get(AMOUNT.name, 0))}
