"""CLOSE, NEAR, FAR and OUT OF RANGE. Everyone has a place on a line, and each step along it is one band."""

from engine.mechanics.sides import are_foes
from engine.rulesets.icrpg.terms import PLACE, TASKS
from engine.world.character import Character

CLOSE, NEAR, FAR, OUT_OF_RANGE = range(4)
BANDS = ("CLOSE", "NEAR", "FAR", "OUT OF RANGE")
# The groups around a character: how far each goes, and whether it is of foes, of allies, or of both.
AROUND: dict[str, tuple[int, bool | None]] = {
    f"{word} {side}".strip(): (band, foes)
    for word, band in {"close": CLOSE, "near": NEAR, "far": FAR, "": FAR}.items()
    for side, foes in {"allies": False, "foes": True, "others": None}.items()
}


def place(character: Character) -> int:
    return character.stats.get(PLACE, 0)


def distance(one: Character, other: Character) -> int:
    return abs(place(one) - place(other))


def band(steps: int) -> str:
    return BANDS[min(steps, OUT_OF_RANGE)]


def is_task(character: Character) -> bool:
    return character.is_npc and not TASKS.isdisjoint(character.traits)


def can_be_harmed(character: Character) -> bool:
    """A blast wrecks an object, but it does not get a task done."""
    return not (character.is_npc and "task" in character.traits)


def includes(group: str, centre: Character, other: Character) -> bool:
    if group not in AROUND or not can_be_harmed(other):
        return False
    reach, foes = AROUND[group]
    on_side = foes is None or (are_foes(centre, other) == foes and not is_task(other))
    return on_side and distance(centre, other) <= reach
