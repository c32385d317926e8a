"""How far apart people are. A room sets the range, and each step that either of two takes changes it.

On a grid, it is counted in squares.
"""

from collections.abc import Callable

from msgspec.structs import replace

from engine.effects.closing_in import after
from engine.mechanics.grid.tokens import apart, are_in_sight
from engine.refusal import Refusal
from engine.rulesets.skirmish.on_a_grid import way_of_step
from engine.rulesets.skirmish.sides import allies, are_hostile, company, foes, known_foes
from engine.world.character import Character
from engine.world.room import Range
from engine.world.state import State

RANGES: tuple[Range, ...] = ("close", "medium", "long", "extreme")
SQUARES_A_RANGE = 6
# On a grid, a group is those who are within so many squares of one of them.
GROUP_SQUARES = 2
STEPS = "steps forward"
# The ids of everyone at whom the last strike was aimed, with spaces between.
IN_MELEE_WITH = "in melee with"


def steps(character: Character) -> int:
    return int(character.marks.get(STEPS, 0))


def range_between(state: State, one: Character, other: Character) -> Range:
    return RANGES[ranks_from(state, one)(other)]


def ranks_from(state: State, one: Character) -> Callable[[Character], int]:
    """How far off any other is, as a place in `RANGES`."""
    if one.at:
        return lambda other: min(max((apart(one, other) or 0) - 1, 0) // SQUARES_A_RANGE, len(RANGES) - 1)
    start, farthest = _room_range(state, one) - steps(one), _farthest(state, one)
    unmoved = min(max(start, 0), farthest)
    return lambda other: min(max(start - steps(other), 0), farthest) if STEPS in other.marks else unmoved


def skill_at(distance: Range) -> str:
    return "cqc" if distance == "close" else "marksmanship"


def group_of(state: State, character: Character, seen_from: Character) -> list[Character]:
    """Those of the character's side who stand at the same range, the character first."""

    if character.at:
        near = (each for each in allies(state, character) if (apart(character, each) or 0) <= GROUP_SQUARES)
        return [character, *(each for each in near if are_in_sight(state, character, each))]

    def place(each: Character) -> Range | int:
        # A side has no range to its own people, so there the steps taken tell its groups apart.
        return range_between(state, seen_from, each) if are_hostile(seen_from, each) else steps(each)

    return [character, *(each for each in allies(state, character) if place(each) == place(character))]


def in_melee_with(state: State, character: Character) -> list[Character]:
    return [
        each
        for each in company(state, character)
        if (_has_struck(each, character) or _has_struck(character, each))
        and range_between(state, each, character) == "close"
        and (apart(each, character) or 0) <= 1
    ]


def faced(state: State, character: Character) -> list[Character]:
    """Those whom the character would advance on, or fall back from."""
    return known_foes(state, character) or foes(state, character)


def stepped(state: State, character: Character, *, forward: bool) -> Character:
    """The character as it would stand after advancing or falling back."""
    if character.at:
        return after(character, way_of_step(state, character, faced(state, character), forward=forward))
    start = _room_range(state, character) - steps(character)
    gaps = [start - int(each) for each in {foe.marks.get(STEPS, 0) for foe in faced(state, character)}]
    if not gaps:
        raise Refusal(f"There is no enemy here for {character.name} to move against.")
    farthest = _farthest(state, character)
    if forward and max(gaps) <= 0:
        raise Refusal(f"{character.name} is already at close range.")
    if not forward and min(gaps) >= farthest:
        raise Refusal(
            f"{character.name} is already at {RANGES[farthest]} range, and can fall back no further."
        )
    # Others' steps may have taken a gap past either end of the scale, and a step must still change the range.
    change = 1 + max(min(gaps) - farthest, 0) if forward else min(*gaps, 0) - 1
    return replace(character, marks={**character.marks, STEPS: steps(character) + change})


def _has_struck(attacker: Character, target: Character) -> bool:
    return str(target.id) in str(attacker.marks.get(IN_MELEE_WITH, "")).split()


def _room_range(state: State, character: Character) -> int:
    room = None if character.room is None else state.rooms.get(character.room)
    return RANGES.index(room.range) if room else 0


def _farthest(state: State, character: Character) -> int:
    return max(_room_range(state, character), RANGES.index("long"))
