"""Soul Powers, and the strain that they cause."""

from collections.abc import Iterable
from fractions import Fraction

from engine.moves.rule import MoveRule, Parameter
from engine.refusal import Refusal
from engine.rulesets.units import house_rules as house
from engine.turn import Turn
from engine.world.character import Character
from engine.world.move import Move
from engine.world.state import State

STRAIN = "strain"
SHUTDOWN = "shutdown"
MAX_STRAIN = 10


class SoulPower(MoveRule):
    name = "soul"
    help = (
        "Use a Soul Power. It never fails, and adds its strength to your System Strain. "
        + house.RECOVERY.mark("That fades only if the GM says.")
    )
    shown = "Use a Soul Power"
    parameters = (
        Parameter("strength", "number", "How strong the effect is", bounds=(1, 5), shown="at strength {}"),
        Parameter("text", "text", "What it does"),
    )

    def perform(self, turn: Turn, actor: Character, move: Move) -> None:
        turn.succeed(actor)
        turn.change(actor, STRAIN, +move.number("strength"))

    def vet(self, state: State, actor: Character, move: Move) -> None:
        if actor.has(SHUTDOWN):
            raise Refusal(f"{actor.name} is in Forced Shutdown and cannot use Soul.")

    def odds(self, state: State, actor: Character, move: Move) -> Fraction:
        return Fraction(1)

    def warnings(self, state: State, actor: Character, move: Move) -> Iterable[str]:
        strain = actor.meter(STRAIN)
        if strain.value + move.number("strength") >= strain.maximum:
            works = f"This brings System Strain to {strain.maximum}, and the power works."
            cost = (
                f"Then a Forced Shutdown costs {actor.name} {state.options['shutdown_turns']} of its turns."
            )
            yield f"{house.REACHING_TEN.mark(works)} {house.SHUTDOWN.mark(cost)}"
