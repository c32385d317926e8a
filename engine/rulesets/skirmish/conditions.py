"""The conditions of a fight, and when the short-lived ones lapse."""

from engine.ruleset import COMMON_CONDITIONS
from engine.turn import Turn
from engine.world.character import Character
from engine.world.condition import Condition

DEAD = "dead"
DAZED = "dazed"
STUNNED = "stunned"
UNCONSCIOUS = "unconscious"
INCAPACITATED = "incapacitated"
SURRENDERED = "surrendered"
SHOCKED = "shocked"
BLINDED = "blinded"
SUPPRESSED = "suppressed"
HUNKERED = "hunkered"
OVERWATCH = "on overwatch"
EXPOSED = "exposed"
IN_SMOKE = "in smoke"
UNNOTICED = "unnoticed"
FRIENDLY = "friendly"

CONDITIONS = (
    *COMMON_CONDITIONS,
    Condition(DAZED, modifier=-2),
    *(Condition(name, stops=True) for name in (INCAPACITATED, SURRENDERED, SHOCKED)),
    *map(Condition, (BLINDED, SUPPRESSED, HUNKERED, OVERWATCH, EXPOSED, IN_SMOKE, UNNOTICED, FRIENDLY)),
)
_OUT_OF_THE_FIGHT = frozenset([INCAPACITATED, SURRENDERED, UNCONSCIOUS])
STANCES = (HUNKERED, OVERWATCH, EXPOSED)
# These spoil one turn: the victim's next, whether it falls in this round or the one after.
_FOR_ONE_TURN = (SHOCKED, SUPPRESSED)


def is_out_of_the_fight(character: Character) -> bool:
    """Whether the character is out of play, incapacitated or unconscious, or has surrendered."""
    conditions = character.conditions
    return bool(conditions) and (character.is_out or not _OUT_OF_THE_FIGHT.isdisjoint(conditions))


def spoil_next_turn(turn: Turn, character: Character, condition: str) -> None:
    turn.mark(character, f"{condition} lapses", None)
    if not (turn.sheet(character).has(condition) or turn.sheet(character).is_out):
        turn.apply(character, condition)


def loses_attack(turn: Turn, attacker: Character) -> bool:
    """A flashbang costs one attack, however long it is put off."""
    if not turn.sheet(attacker).has(BLINDED):
        return False
    turn.narrate(f"{attacker.name} has not got over the flash, and loses the attack.", attacker)
    turn.lift(attacker, BLINDED)
    return True


def lapse_after_turn(turn: Turn, character: Character) -> None:
    for condition in _FOR_ONE_TURN:
        _lapse(turn, character, condition)


def lapse_after_round(turn: Turn, character: Character) -> None:
    """A whole round in which the victim did nothing was their next turn too."""
    for condition in _FOR_ONE_TURN:
        if character.marks.get(f"{condition} lapses"):
            _lapse(turn, character, condition)
        elif character.has(condition):
            turn.mark(character, f"{condition} lapses", True)
    if character.is_out:
        for condition in (*STANCES, *_FOR_ONE_TURN, BLINDED, IN_SMOKE, UNNOTICED):
            turn.lift(character, condition)


def _lapse(turn: Turn, character: Character, name: str) -> None:
    turn.mark(character, f"{name} lapses", None)
    # One that the GM gave a duration runs its course.
    if (condition := character.conditions.get(name)) and condition.rounds is None:
        turn.lift(character, name)
