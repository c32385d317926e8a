"""What shooting, striking and throwing have in common."""

from collections.abc import Callable, Iterable, Sequence
from itertools import cycle, islice, pairwise

from engine.moves.rule import MoveRule, Parameter
from engine.refusal import Refusal
from engine.rulesets.skirmish import house_rules as house
from engine.rulesets.skirmish.conditions import BLINDED, is_out_of_the_fight, loses_attack
from engine.rulesets.skirmish.cover import COVER
from engine.rulesets.skirmish.sides import ALLY, allies, are_hostile, company, require_ally
from engine.rulesets.skirmish.wounds import OBJECT
from engine.turn import Turn
from engine.world.character import Character
from engine.world.move import Argument, Move
from engine.world.state import State

TARGET = Parameter("target", "character", "Target")
# One for each blow of the longest flurry, the chainsaw's.
_ORDINALS = "second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth"
SPARES = tuple(
    Parameter(
        name,
        "character",
        f"The {name} target, to split the attack",
        False,
        word="and",
        role="spare",
        follows=(last,),
    )
    for last, name in pairwise([TARGET.name, *_ORDINALS.split()])
)
# More than any weapon allows, so that too many is refused with the weapon's own limit.
COUNTS = (1, 1000)


def named_targets(state: State, move: Move) -> list[Character]:
    return [
        state.character(move.number(each.name)) for each in (TARGET, *SPARES) if each.name in move.arguments
    ]


def sifted(
    targets: Sequence[Character], require: Callable[[Character], None]
) -> tuple[list[Character], list[str]]:
    """Those of a split attack's targets that `require` does not refuse, and why it refused the rest.

    If it refuses them all, so does this.
    """
    kept, refusals = [], []
    for target in targets:
        try:
            require(target)
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            kept.append(target)
    if not kept:
        raise refusals[0]
    return kept, [
        house.SPLITTING.mark(f"{each} The others get that share.")
        for each in dict.fromkeys(map(str, refusals))
    ]


def shared_out(targets: Sequence[Character], count: int, what: str) -> tuple[Character, ...]:
    """One entry for each shot or blow, taking the targets in turn."""
    if count < len(targets):
        raise Refusal(f"That is more targets than {what}.")
    return tuple(islice(cycle(targets), count))


def is_for_the_gm(state: State, move: Move, part: str) -> bool:
    """Only a person knows what a small object is, or what cover is made of until they have said."""
    if part == COVER:
        return any(COVER not in each.meters for each in named_targets(state, move))
    return part == OBJECT


class Attack(MoveRule):
    rolls = True

    def attack(self, turn: Turn, actor: Character, move: Move) -> bool:
        """True if any of it hits."""
        raise NotImplementedError

    def is_harmless(self, move: Move) -> bool:
        return False

    def most_targets(self, actor: Character) -> int:
        """With the best of the actor's weapons."""
        return 1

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
            yield house.SAVES.mark(f"{actor.name} is blinded, and will lose this attack.")
        for each in named_targets(state, move):
            if not are_hostile(actor, each):
                yield f"{each.name} is on your side."

    def offered(self, state: State, actor: Character, parameter: Parameter) -> Sequence[Argument] | None:
        """Enemies, those still fighting first. A friend can be attacked only by typing it."""
        if parameter is ALLY:
            return [each.id for each in allies(state, actor)]
        if parameter.kind != "character":
            return None
        place = SPARES.index(parameter) + 1 if parameter.role == "spare" else 0
        if place and place >= self.most_targets(actor):
            return []
        hostile = [each for each in company(state, actor) if are_hostile(actor, each)]
        return [each.id for each in sorted(hostile, key=is_out_of_the_fight)] if hostile[place:] else []
