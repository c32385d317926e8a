"""Mastery: a point for each natural 20, and a mastery ability for each twenty points, three times."""

from engine.consequence import SetStat
from engine.rulesets.icrpg.holdings import mark_of
from engine.rulesets.icrpg.terms import MASTERY
from engine.turn import Turn
from engine.world.character import Character

POINTS_NEEDED = 20
MAX_MASTERIES = 3
EARNED, OWED = "masteries earned", "owed"


def owed(character: Character, what: str) -> int:
    """How many picks of this kind the player has yet to make."""
    return int(character.marks.get(mark_of(OWED, what), 0))


def owe(turn: Turn, character: Character, what: str, count: int) -> None:
    turn.mark(character, mark_of(OWED, what), max(owed(turn.sheet(character), what) + count, 0) or None)


def note_natural(turn: Turn, character: Character, natural: int) -> None:
    sheet = turn.sheet(character)
    if natural == 20 and not sheet.is_npc and int(sheet.marks.get(EARNED, 0)) < MAX_MASTERIES:
        turn.do(SetStat(sheet.id, MASTERY, sheet.stats.get(MASTERY, 0) + 1))


def follow_points(turn: Turn, character: Character) -> None:
    earned = int(character.marks.get(EARNED, 0))
    if character.stats[MASTERY] >= POINTS_NEEDED and earned < MAX_MASTERIES:
        turn.mark(character, EARNED, earned + 1)
        owe(turn, character, MASTERY, 1)
        turn.narrate(
            f"{character.name} has reached mastery, and may choose its ability on the sheet.", character
        )
        turn.do(SetStat(character.id, MASTERY, character.stats[MASTERY] - POINTS_NEEDED))
