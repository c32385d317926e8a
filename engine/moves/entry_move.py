"""An entry as a move."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from msgspec.structs import replace

from engine.effects.passives import Passives
from engine.effects.play import Play
from engine.effects.rules import rules_of
from engine.effects.situation import Situation
from engine.effects.using import use_entry, vet
from engine.mechanics.sides import are_foes
from engine.moves.rule import MoveRule, Parameter
from engine.names import name_key
from engine.refusal import Refusal
from engine.turn import Turn
from engine.world.character import Character
from engine.world.entry import Entry, Use
from engine.world.move import Argument, Move
from engine.world.state import State

TARGETS = ("target", "second", "third", "fourth", "fifth")
AMOUNT = Parameter("amount", "number", "How much to put into it", required=False, bounds=(0, 1000), usual=0)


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
        parameters = [] if self.use.aim == "nobody" else aimed
        if "@amount" in repr(self.use):
            parameters.append(AMOUNT)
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
        situation = self._situations(state, actor, move)[0]
        bonus = sum(each.amount for each in Passives(state, actor).modifiers(situation))
        return rules_of(state).odds(state, self.entry, self.use, replace(situation, bonus=bonus))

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
