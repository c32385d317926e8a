"""A GM's own magic powers, which may cost Stamina."""

from collections.abc import Iterable
from fractions import Fraction

from engine.moves.rule import MoveRule, Parameter
from engine.refusal import Refusal
from engine.rulesets.skirmish import house_rules as house
from engine.rulesets.skirmish.checks import USUAL, odds_of, resist, resisting
from engine.rulesets.skirmish.pools import STAMINA
from engine.turn import Turn
from engine.world.character import Character
from engine.world.move import Move
from engine.world.state import State


class Power(MoveRule):
    name = "power"
    help = house.POWERS.mark(
        "Use a power that the GM gave you. It works, but a failed Endurance check costs Stamina."
    )
    shown = "Use a power"
    parameters = (
        Parameter("cost", "number", "The Stamina at stake", bounds=(1, 10), shown="for {} Stamina"),
        Parameter("text", "text", "What it does"),
    )

    def vet(self, state: State, actor: Character, move: Move) -> None:
        if not any(name.startswith(self.name) for name in actor.traits):
            raise Refusal(
                f"{actor.name} has no power. The GM gives one as a trait, such as “Power of Flame”."
            )

    def perform(self, turn: Turn, actor: Character, move: Move) -> None:
        turn.succeed(actor)
        if not resist(turn, actor, "endurance", "bearing the strain"):
            turn.change(actor, STAMINA, -move.number("cost"))

    def needs_gm(self, state: State, actor: Character, move: Move) -> bool:
        return True

    def odds(self, state: State, actor: Character, move: Move) -> Fraction:
        return Fraction(1)

    def warnings(self, state: State, actor: Character, move: Move) -> Iterable[str]:
        strained = 1 - odds_of(USUAL, resisting(actor, "endurance"))
        yield f"There is a {float(strained):.0%} chance that it costs {move.number('cost')} Stamina."
