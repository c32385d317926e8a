"""How an icon moves and what it bears, what that costs in Vitality, and when a fight begins and ends."""

from collections.abc import Sequence

from engine.durations import MINUTE
from engine.mechanics.sides import are_foes, other_side
from engine.rulesets.forge import countdowns, pools
from engine.rulesets.forge.pools import VITALITY
from engine.rulesets.forge.scales import KG, LB, NORMAL, PACE, SCALES, STILL
from engine.rulesets.forge.scene import FIGHTING, company, in_combat
from engine.turn import Turn
from engine.world.character import Character
from engine.world.sifting import those
from engine.world.state import State

# Each is a condition while it is kept up.
PACES = tuple(each for each in SCALES[PACE] if each != NORMAL)
HURRIED = ("running", "evasive")
SPRINTING, ASLEEP, SNEAKING, HIDING = "sprinting", "asleep", "sneaking", "hiding"
LOAD, PRESS = "load", "press"
# A fight is over after so many rounds with no attack.
LULL = 3
_OPPONENT = "quarrels with"
_PACE_THIS_ROUND, _QUIET, _BORNE, _PRESSED = "pace", "rounds since an attack", "rounds laden", "pressed"


def is_helpless(character: Character) -> bool:
    return bool(character.stopped_by) or character.has(ASLEEP)


def pace_of(character: Character) -> str:
    """One that was named with this round's action, or else the one kept up."""
    if is_helpless(character):
        return STILL
    kept = next((each for each in PACES if each in character.conditions), NORMAL)
    return str(character.marks.get(_PACE_THIS_ROUND, kept))


def is_slower_than_a_walk(state: State, character: Character, named: str | None = None) -> bool:
    """With no pace of its own, an icon keeps up with a fight, unless it is already concealed."""
    pace = named or pace_of(character)
    lies_low = character.has(SNEAKING) or character.has(HIDING)
    return pace == STILL or (pace == NORMAL and (lies_low or not in_combat(state, character)))


def speed_of(character: Character) -> int:
    return pools.speed(character) + countdowns.total(character, SPRINTING)


def go_this_round(turn: Turn, character: Character, pace: str | None) -> None:
    turn.mark(character, _PACE_THIS_ROUND, pace)


def keep_pace(turn: Turn, character: Character, pace: str) -> None:
    for each in PACES:
        if each != pace:
            turn.lift(character, each)
    if pace != NORMAL and not turn.sheet(character).has(pace):
        turn.apply(character, pace)


def bear(turn: Turn, character: Character, what: str, weight: int, unit: str = LB) -> None:
    turn.mark(character, what, weight or None)
    turn.mark(character, f"{what} unit", unit if weight and unit != LB else None)
    turn.mark(character, _BORNE if what == LOAD else _PRESSED, None)


def unit_of(character: Character, what: str) -> str:
    return str(character.marks.get(f"{what} unit", LB))


def limit(character: Character, what: str, unit: str) -> float:
    """The book takes ten pounds as four and a half kilograms."""
    pounds = pools.max_carry(character) if what == LOAD else pools.max_press(character)
    return pounds * 9 / 20 if unit == KG else pounds


def _excess(character: Character, what: str) -> int:
    """In pounds, or in half kilograms."""
    unit = unit_of(character, what)
    return int((int(character.marks.get(what, 0)) - limit(character, what, unit)) * (2 if unit == KG else 1))


def start_fight(turn: Turn, attacker: Character, victim: Character) -> None:
    """Everyone there is in it, but for bystanders whom nobody plays yet."""
    turn.mark(attacker, _OPPONENT, None if are_foes(attacker, victim) else victim.id)
    if _is_under_way(turn.state, attacker, victim):
        return
    there = [each for each in company(turn.state, attacker) if not each.unclaimed]
    for each in {each.id: each for each in (attacker, victim, *there)}.values():
        turn.mark(each, _QUIET, 0)
        if not (turn.sheet(each).has(FIGHTING) or pools.is_incapacitated(each)):
            turn.apply(each, FIGHTING)


def _is_under_way(state: State, attacker: Character, victim: Character) -> bool:
    """Whether an earlier attack of this round has drawn in everyone that this one would."""
    pair = state.characters[attacker.id], state.characters[victim.id]
    if any(_is_outside(state, each, each.room) for each in pair):
        return False
    return all(_stays_out(each, attacker.scene) for each in those(state, _is_outside, attacker.room))


def _is_outside(state: State, character: Character, room: int | None) -> bool:
    return character.room == room and (
        character.marks.get(_QUIET) != 0 or FIGHTING not in character.conditions
    )


def _stays_out(character: Character, scene: int) -> bool:
    if character.scene != scene or character.retired or character.unclaimed or character.is_out:
        return True
    return pools.is_incapacitated(character) and character.marks.get(_QUIET) == 0


def end_round(turn: Turn, character: Character) -> None:
    if is_helpless(character):
        keep_pace(turn, character, NORMAL)
        bear(turn, character, LOAD, 0)
        bear(turn, character, PRESS, 0)
    else:
        costs = {
            "moving": _moving(turn.state, character),
            "carrying": _carrying(turn, character),
            "lifting": _pressing(turn, character),
        }
        if due := [name for name, cost in costs.items() if cost]:
            turn.spend(character, VITALITY, sum(costs.values()), " and ".join(due))
    go_this_round(turn, character, None)


def end_fights(turn: Turn, present: Sequence[Character]) -> None:
    for character in map(turn.sheet, present):
        if FIGHTING not in character.conditions:
            turn.mark(character, _QUIET, None)
            continue
        quiet = int(character.marks.get(_QUIET, 0))
        if quiet < LULL and not pools.is_incapacitated(character) and _is_opposed(turn.state, character):
            turn.mark(character, _QUIET, quiet + 1)
        else:
            turn.mark(character, _QUIET, None)
            turn.mark(character, _OPPONENT, None)
            turn.lift(character, FIGHTING)


def _is_opposed(state: State, character: Character) -> bool:
    """By a foe who is still up and not hidden, or by anyone with whom it has traded blows."""
    if not all(each.is_unseen or pools.is_incapacitated(each) for each in other_side(state, character)):
        return True
    opponent = character.marks.get(_OPPONENT)
    return any(
        (each.room, each.scene) == (character.room, character.scene)
        and each.id != character.id
        and not (each.retired or pools.is_incapacitated(each))
        for each in state.characters.values()
        if each.id == opponent or (_OPPONENT in each.marks and each.marks[_OPPONENT] == character.id)
    )


def _moving(state: State, character: Character) -> int:
    pace = pace_of(character)
    return 2 if pace in HURRIED else int(pace == NORMAL and not is_slower_than_a_walk(state, character))


def _carrying(turn: Turn, character: Character) -> int:
    """A point for each pound or half kilogram too many, in each unit of time."""
    over = _excess(character, LOAD)
    if over <= 0:
        return 0
    rounds = int(character.marks.get(_BORNE, 0)) + 1
    due = rounds >= MINUTE or in_combat(turn.state, character)
    turn.mark(character, _BORNE, None if due else rounds)
    return over * due


def _pressing(turn: Turn, character: Character) -> int:
    if PRESS not in character.marks:
        return 0
    turn.mark(character, _PRESSED, True)
    return int(_PRESSED in character.marks or _excess(character, PRESS) > 0)
