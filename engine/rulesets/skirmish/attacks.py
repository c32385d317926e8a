"""What shooting, striking and throwing have in common."""

from collections.abc import Iterable, Sequence
from itertools import cycle, islice

from engine.moves.rule import MoveRule, Parameter
from engine.refusal import Refusal
from engine.rulesets.skirmish.conditions import BLINDED, is_out_of_the_fight, loses_attack
from engine.rulesets.skirmish.sides import ALLY, allies, are_hostile, company, require_ally
from engine.turn import Turn
from engine.world.character import Character
from engine.world.move import Argument, Move
from engine.world.state import State

TARGET = Parameter("target", "character", "Target")
SPARES = tuple(
    Parameter(name, "character", f"A {name} target, to split the attack", False, word="and", role="spare")
    for name in ("second", "third")
)
# More than any weapon allows, so that too many is refused with the weapon's own limit.
COUNTS = (1, 1000)


def named_targets(state: State, move: Move) -> list[Character]:
    return [
        state.character(move.number(each.name)) for each in (TARGET, *SPARES) if each.name in move.arguments
    ]


def shared_out(targets: Sequence[Character], count: int, what: str) -> tuple[Character, ...]:
    """One entry for each shot or blow, taking the targets in turn."""
    if count < len(targets):
        raise Refusal(f"That is more targets than {what}.")
    return tuple(islice(cycle(targets), count))


class Attack(MoveRule):
    rolls = True

    def attack(self, turn: Turn, actor: Character, move: Move) -> bool:
        """True if any of it hits."""
        raise NotImplementedError

    def is_harmless(self, move: Move) -> bool:
        return False

    def vet(self, state: State, actor: Character, move: Move) -> None:
        require_ally(state, actor, move)
        if not self.is_harmless(move) and any(each.id == actor.id for each in named_targets(state, move)):
            raise Refusal(f"{actor.name} needs someone else to attack.")

    def perform(self, turn: Turn, actor: Character, move: Move) -> None:
        if not self.is_harmless(move) and loses_attack(turn, actor):
            turn.fail(actor)
        else:
            turn.conclude(actor, self.attack(turn, actor, move))

    def warnings(self, state: State, actor: Character, move: Move) -> Iterable[str]:
        if self.is_harmless(move):
            return
        if actor.has(BLINDED):
            yield f"{actor.name} is blinded, and will lose this attack."
        for each in named_targets(state, move):
            if not are_hostile(actor, each):
                yield f"{each.name} is on your side."

    def offered(self, state: State, actor: Character, parameter: Parameter) -> Sequence[Argument] | None:
        """Enemies, those still fighting first. A friend can be attacked only by typing it."""
        if parameter is ALLY:
            return [each.id for each in allies(state, actor)]
        if parameter.kind != "character":
            return None
        hostile = [each for each in company(state, actor) if are_hostile(actor, each)]
        return (
            [each.id for each in sorted(hostile, key=is_out_of_the_fight)]
            if parameter is TARGET or hostile[1:]
            else []
        )
