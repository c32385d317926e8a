"""First aid, a doctor's care and emergency care. Each heals when its time is up."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from engine.durations import DAY, MINUTE, WEEK, describe_rounds
from engine.moves.rule import Parameter
from engine.refusal import Refusal
from engine.rulesets.forge import countdowns, gear, rolling
from engine.rulesets.forge.asks import Ask, modifiers_in
from engine.rulesets.forge.checks import MODIFIERS, RolledMove, purpose_of
from engine.rulesets.forge.exertion import HIDING
from engine.rulesets.forge.pools import TRAUMA
from engine.rulesets.forge.skills import label, level, listed
from engine.rulesets.forge.targets import is_improvising
from engine.turn import Turn
from engine.world.character import Character
from engine.world.move import Move
from engine.world.state import State

MENDING, KIT = "mending", "First Aid Kit"
# The GM gives this condition to a medic who is in an ambulance, a clinic or the like.
EQUIPPED = "equipped"


class Care(Struct, frozen=True):
    """From the roll, the Trauma healed and the rounds that it takes. `leaves` bars another try."""

    heals: Callable[[int], int]
    takes: Callable[[int], int]
    leaves: str = ""
    for_rounds: int = 0


CARES = {
    "medicine": Care(lambda roll: roll // 10, lambda roll: roll // 2, "bandaged", DAY),
    "doctor": Care(lambda roll: roll // 2, lambda roll: roll * MINUTE, "doctored", WEEK),
    "emt": Care(lambda roll: roll // 10, lambda roll: roll // 10),
}
PATIENT = Parameter("patient", "character", "Patient")
CARE = Parameter(
    "care", "choice", "With", False, tuple(CARES), word="with", other_words=("as",), usual="medicine"
)


def finish(turn: Turn, patient: Character) -> None:
    if not patient.is_out and (healed := sum(countdowns.running_out(patient, MENDING))):
        turn.change(patient, TRAUMA, healed)


class Treat(RolledMove):
    name = "treat"
    help = "Medicine heals a little, daily. Doctor heals more, weekly. EMT is fast, for the nearly dead."
    aliases = ("first aid", "heal", "bandage")
    parameters = (PATIENT, CARE, MODIFIERS)

    def ask(self, state: State, actor: Character, move: Move) -> Ask:
        return modifiers_in(move).of(listed(_care(move)))

    def vet(self, state: State, actor: Character, move: Move) -> None:
        super().vet(state, actor, move)
        patient, name = state.character(move.number(PATIENT.name)), _care(move)
        improvises = modifiers_in(move).potluck or is_improvising(actor, listed(name))
        if name != "medicine" and not (level(actor, name) or improvises):
            raise Refusal(f"{actor.name} has no {label(name)} skill.")
        if patient.meters[TRAUMA].is_full:
            raise Refusal(f"{patient.name} is not hurt.")
        if last := patient.conditions.get(CARES[name].leaves):
            wait = f" for another {describe_rounds(last.rounds)}" if last.rounds else ""
            raise Refusal(f"{patient.name} has been {last.name}, and more would not help{wait}.")
        if name == "emt" and patient.meters[TRAUMA].value > patient.stats["pe"]:
            raise Refusal(f"EMT helps only while {patient.name}'s Trauma is {patient.stats['pe']} or less.")
        if name == "emt" and not (KIT in dict(gear.carried(state, actor)) or actor.has(EQUIPPED)):
            raise Refusal(f"EMT takes a {KIT}, or the GM's word that {actor.name} is equipped.")

    def perform(self, turn: Turn, actor: Character, move: Move) -> None:
        patient, care = turn.state.character(move.number(PATIENT.name)), CARES[_care(move)]
        ask = self.ask(turn.state, actor, move)
        turn.lift(actor, HIDING)
        rolled = rolling.attempt(turn, actor, ask, purpose_of(ask))
        turn.conclude(actor, bool(rolled))
        if rolled:
            heals = max(care.heals(rolled), 1)
            turn.narrate(f"{patient.name} will have {heals} Trauma back when it is done.", patient)
            countdowns.start(turn, patient, MENDING, max(care.takes(rolled), 1), heals)
        if care.leaves:
            turn.apply(patient, care.leaves, care.for_rounds)

    def warnings(self, state: State, actor: Character, move: Move) -> Iterable[str]:
        yield from super().warnings(state, actor, move)
        if _care(move) == "doctor" and not actor.has(EQUIPPED):
            yield "A doctor needs proper equipment. The GM says whether there is any."

    def needs_gm(self, state: State, actor: Character, move: Move) -> bool:
        return (_care(move) == "doctor" and not actor.has(EQUIPPED)) or super().needs_gm(state, actor, move)


def _care(move: Move) -> str:
    return str(move.arguments.get(CARE.name, "medicine"))
