"""First aid, and resting."""

from fractions import Fraction

from engine.moves.rule import MoveRule, Parameter
from engine.refusal import Refusal
from engine.rulesets.skirmish import house_rules as house
from engine.rulesets.skirmish.checks import acting, attempt, odds_of, scene_target
from engine.rulesets.skirmish.exploration import take_time
from engine.rulesets.skirmish.pools import HEALTH
from engine.rulesets.skirmish.sides import known_foes
from engine.turn import Turn
from engine.world.character import Character
from engine.world.move import Move
from engine.world.state import State

TREATED = "treated"


def _require_quiet(state: State, actor: Character, what: str) -> None:
    if known_foes(state, actor):
        raise Refusal(f"{what} takes time, and there are enemies here.")


class FirstAid(MoveRule):
    name = "aid"
    help = house.FIRST_AID.mark(
        "A Medical check takes time, and restores 1d3 Health, once for each patient after a fight."
    )
    aliases = ("first aid", "heal", "treat", "bandage")
    shown = "Give first aid to"
    parameters = (Parameter("patient", "character", "Patient"),)
    rolls = True

    def vet(self, state: State, actor: Character, move: Move) -> None:
        patient = state.character(move.number("patient"))
        _require_quiet(state, actor, "First aid")
        if patient.meter(HEALTH).is_full:
            raise Refusal(f"{patient.name} is not hurt.")
        if patient.marks.get(TREATED):
            raise Refusal(f"{patient.name} has had first aid since the last fight.")

    def perform(self, turn: Turn, actor: Character, move: Move) -> None:
        patient = turn.state.character(move.number("patient"))
        take_time(turn, actor)
        helps = attempt(turn, actor, "medical", "first aid", scene_target(turn.state, actor))
        turn.conclude(actor, helps)
        if helps:
            turn.mark(patient, TREATED, True)
            turn.change(patient, HEALTH, "1d3")

    def odds(self, state: State, actor: Character, move: Move) -> Fraction:
        return odds_of(scene_target(state, actor), acting(actor, "medical"))


class Rest(MoveRule):
    name = "rest"
    help = house.PATROLS.mark("Let time go by. Patrols may move.")
    aliases = ("wait",)

    def vet(self, state: State, actor: Character, move: Move) -> None:
        _require_quiet(state, actor, "Resting")

    def perform(self, turn: Turn, actor: Character, move: Move) -> None:
        take_time(turn, actor)
        turn.succeed(actor)
