"""First aid, a doctor's care and emergency care: who may give each, and what its roll comes to."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from engine.durations import DAY, MINUTE, WEEK, describe_rounds
from engine.mechanics.sides import are_foes
from engine.moves.rule import Parameter
from engine.refusal import Refusal
from engine.rulesets.forge import reach, rolling, treatments
from engine.rulesets.forge.asks import Ask, modifiers_in
from engine.rulesets.forge.checks import MODIFIERS, RolledMove, purpose_of
from engine.rulesets.forge.exertion import HURRIED, pace_of
from engine.rulesets.forge.house_rules import TREATMENT
from engine.rulesets.forge.pools import TRAUMA
from engine.rulesets.forge.scales import PACE
from engine.rulesets.forge.skills import label, listed
from engine.rulesets.forge.targets import can_use
from engine.rulesets.forge.treatments import EMT, EQUIPPED, KIT
from engine.turn import Turn
from engine.world.character import Character
from engine.world.move import Move
from engine.world.state import State


class Care(Struct, frozen=True):
    """From the roll, the Trauma healed and the rounds that it takes. `leaves` bars another try."""

    heals: Callable[[int], int]
    takes: Callable[[int], int]
    leaves: str = ""
    for_rounds: int = 0


CARES = {
    "medicine": Care(lambda roll: roll // 10, lambda roll: roll // 2, "bandaged", DAY),
    "doctor": Care(lambda roll: roll // 2, lambda roll: roll * MINUTE, "doctored", WEEK),
    EMT: Care(lambda roll: roll // 10, lambda roll: roll // 10),
}
PATIENT = Parameter("patient", "character", "Patient")
CARE = Parameter(
    "care", "choice", "With", False, tuple(CARES), word="with", other_words=("as",), usual="medicine"
)


class Treat(RolledMove):
    name = "treat"
    help = "Medicine heals a little, daily. Doctor heals more, weekly. EMT is fast, for the nearly dead. " + (
        TREATMENT.mark("Pass until it is done, or it heals nothing.")
    )
    aliases = ("first aid", "heal", "bandage")
    parameters = (PATIENT, CARE, MODIFIERS)

    def ask(self, state: State, actor: Character, move: Move) -> Ask:
        return modifiers_in(move).of(listed(_care(move)))

    def vet(self, state: State, actor: Character, move: Move) -> None:
        super().vet(state, actor, move)
        patient, name = state.character(move.number(PATIENT.name)), _care(move)
        ask = modifiers_in(move)
        if patient.scene != actor.scene:
            raise Refusal(f"{patient.name} is with another group, out of {actor.name}'s reach.")
        if ask.word(PACE) in HURRIED or (ask.word(PACE) is None and pace_of(actor) in HURRIED):
            raise Refusal(f"{actor.name} cannot treat anyone at a run. Add “and move normal”.")
        # The scene's distance lies between the sides, so it does not part friends.
        feet = reach.feet_apart(state, actor, ask) if are_foes(actor, patient) else reach.feet_named(ask)
        reach.require_touch(actor, patient, feet or 0, ask, may_run=False)
        if treatments.is_giving(actor, patient, name):
            raise Refusal(f"{actor.name} is already treating {patient.name}. Pass to go on with it.")
        if name != "medicine" and not (ask.potluck or can_use(actor, name)):
            raise Refusal(f"{actor.name} has no {label(name)} skill.")
        if patient.meters[TRAUMA].is_full:
            raise Refusal(f"{patient.name} is not hurt.")
        if last := patient.conditions.get(CARES[name].leaves):
            wait = f" for another {describe_rounds(last.rounds)}" if last.rounds else ""
            raise Refusal(f"{patient.name} has been {last.name}, and more would not help{wait}.")
        if name == EMT and treatments.is_past_emt(patient):
            raise Refusal(f"EMT helps only while {patient.name}'s Trauma is {patient.stats['pe']} or less.")
        if name == EMT and not treatments.has_emt_gear(state, actor):
            raise Refusal(f"EMT takes a {KIT}, or the GM's word that {actor.name} is equipped.")

    def perform(self, turn: Turn, actor: Character, move: Move) -> None:
        patient, care = turn.state.character(move.number(PATIENT.name)), CARES[_care(move)]
        ask = self.ask(turn.state, actor, move)
        rolled = rolling.attempt(turn, actor, ask, purpose_of(ask))
        turn.conclude(actor, bool(rolled))
        if rolled:
            heals, rounds = max(care.heals(rolled), 1), max(care.takes(rolled), 1)
            work = f"{describe_rounds(rounds)} of work will give {patient.name} {heals} Trauma back."
            turn.narrate(f"{actor.name} sets to it: {work}", actor, patient)
            treatments.begin(turn, actor, patient, _care(move), rounds, heals)
        if care.leaves:
            turn.apply(patient, care.leaves, care.for_rounds)

    def passes_over(self, state: State, actor: Character, target: Character) -> bool:
        return target.meters[TRAUMA].is_full

    def warnings(self, state: State, actor: Character, move: Move) -> Iterable[str]:
        yield from super().warnings(state, actor, move)
        if _care(move) == "doctor" and not actor.has(EQUIPPED):
            yield "A doctor needs proper equipment. The GM says whether there is any."

    def needs_gm(self, state: State, actor: Character, move: Move) -> bool:
        return (_care(move) == "doctor" and not actor.has(EQUIPPED)) or super().needs_gm(state, actor, move)


def _care(move: Move) -> str:
    return str(move.arguments.get(CARE.name, "medicine"))
