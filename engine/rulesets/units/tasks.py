"""Risky tasks, inside and outside a unit's Purpose."""

from collections.abc import Iterable
from fractions import Fraction
from typing import ClassVar

from engine.dice.outcome import Modifier
from engine.events.turn import Target
from engine.moves.rule import MoveRule, Parameter
from engine.rulesets.units import house_rules as house
from engine.turn import Turn
from engine.world.character import Character
from engine.world.move import Move
from engine.world.state import State


class Task(MoveRule):
    name = "task"
    help = "Try something risky. It fails 33 times in 100. " + house.FREE_TEXT.mark("So does any free text.")
    shown: ClassVar[str] = "Try it as a task"
    parameters = (Parameter("text", "text", "What you try"),)
    rolls = True
    failure_chance = 33

    def perform(self, turn: Turn, actor: Character, move: Move) -> None:
        # Both kinds of task roll for one purpose, so striking a claim of Purpose keeps the same face.
        target = self._target(*actor.modifiers, *turn.modifiers(actor))
        turn.conclude(actor, turn.check(actor, "1d100", "task", target))

    def odds(self, state: State, actor: Character, move: Move) -> Fraction:
        return 1 - Fraction(self._target(*actor.modifiers).number, 100)

    def _target(self, *changes: Modifier) -> Target:
        chance = self.failure_chance + sum(change.amount for change in changes)
        return Target(min(max(chance, 0), 100), "over", changes)


class PurposeTask(Task):
    name = "purpose"
    shown = "Try it as your Purpose"
    help = "Try something that belongs to your Purpose. It fails 16 times in 100. " + house.THE_ROLL.mark(
        "The GM may treat it as a plain task."
    )
    failure_chance = 16

    def warnings(self, state: State, actor: Character, move: Move) -> Iterable[str]:
        if "purpose" not in actor.details:
            yield f"{actor.name}'s sheet names no Purpose, so the GM may treat this as an ordinary task."
