"""A treatment under way. It heals when its time is up, if medic and patient have kept to it."""

from collections.abc import Iterator

from engine.rulesets.forge import countdowns, exertion, gear
from engine.rulesets.forge.house_rules import TREATMENT
from engine.rulesets.forge.pools import TRAUMA
from engine.rulesets.forge.standing import standing
from engine.turn import Turn
from engine.world.character import Character
from engine.world.state import State

# The patient's condition, and the medic's.
MENDING, TREATING = "mending", "treating"
EMT, KIT = "emt", "First Aid Kit"
# The GM gives this condition to a medic who is in an ambulance, a clinic or the like.
EQUIPPED = "equipped"


def begin(turn: Turn, medic: Character, patient: Character, care: str, rounds: int, heals: int) -> None:
    if condition := countdowns.start(turn, patient, MENDING, rounds, heals):
        turn.mark(patient, _medic_mark(condition), medic.id)
        turn.mark(patient, _care_mark(condition), care)
        turn.apply(medic, TREATING, rounds)


def is_giving(medic: Character, patient: Character, care: str) -> bool:
    return any(patient.marks.get(_care_mark(each)) == care for each in _given_by(medic, patient))


def has_emt_gear(state: State, medic: Character) -> bool:
    has_kit = KIT in dict(gear.carried(state, medic)) and not standing(state, medic, "holds nothing")
    return has_kit or medic.has(EQUIPPED)


def is_past_emt(patient: Character) -> bool:
    return patient.meters[TRAUMA].value > patient.stats["pe"]


def warnings(actor: Character) -> Iterator[str]:
    """For a move that takes the round."""
    if actor.has(TREATING):
        yield TREATMENT.mark(f"This breaks off the treatment that {actor.name} is giving. Pass to go on.")


def check(turn: Turn, patient: Character) -> None:
    """Breaks off each of the patient's treatments that cannot go on."""
    for condition in _tended(patient):
        if not _can_go_on(turn.state, patient, condition):
            _break_off(turn, patient, condition)


def break_off_all(turn: Turn, patient: Character) -> None:
    for condition in _tended(patient):
        _break_off(turn, patient, condition)


def finish(turn: Turn, patient: Character) -> None:
    check(turn, patient)
    patient = turn.sheet(patient)
    done = countdowns.running_out(patient, MENDING)
    for condition in done:
        turn.lift(patient, condition)
    if done and not patient.is_out:
        turn.change(patient, TRAUMA, sum(done.values()))


def condition_ended(turn: Turn, character: Character, condition: str) -> None:
    """When either side of a treatment ends, so does the other."""
    if condition == TREATING:
        for patient in turn.state.cast():
            for each in _given_by(character, patient):
                _break_off(turn, patient, each)
    elif _medic_mark(condition) in character.marks:
        medic = _medic(turn.state, character, condition)
        turn.mark(character, _medic_mark(condition), None)
        turn.mark(character, _care_mark(condition), None)
        if medic:
            turn.lift(medic, TREATING)


def _can_go_on(state: State, patient: Character, condition: str) -> bool:
    medic = _medic(state, patient, condition)
    if medic is None or patient.is_out or exertion.is_helpless(medic):
        return False
    if (medic.room, medic.scene) != (patient.room, patient.scene):
        return False
    if any(exertion.pace_of(each) in exertion.HURRIED for each in (medic, patient)):
        return False
    is_emt = patient.marks.get(_care_mark(condition)) == EMT
    return not is_emt or (has_emt_gear(state, medic) and not is_past_emt(patient))


def _break_off(turn: Turn, patient: Character, condition: str) -> None:
    turn.narrate(TREATMENT.mark(f"{patient.name}'s treatment is broken off, and does no good."), patient)
    turn.lift(patient, condition)


def _medic(state: State, patient: Character, condition: str) -> Character | None:
    medic = state.characters.get(int(patient.marks[_medic_mark(condition)]))
    return None if medic is None or medic.retired else medic


def _tended(patient: Character) -> list[str]:
    """A treatment that an older version began has no medic, and so runs its course."""
    return [each for each in patient.conditions if _medic_mark(each) in patient.marks]


def _given_by(medic: Character, patient: Character) -> list[str]:
    return [each for each in _tended(patient) if patient.marks[_medic_mark(each)] == medic.id]


def _medic_mark(condition: str) -> str:
    return f"medic of {condition}"


def _care_mark(condition: str) -> str:
    return f"care of {condition}"
