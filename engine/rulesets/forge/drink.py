"""Drink: each one counts for an hour, and Physical Endurance soaks up the first."""

from engine.durations import HOUR
from engine.effects.verbs.tell_gm import remind
from engine.rulesets.forge import countdowns
from engine.turn import Turn
from engine.world.character import Character

DRINKING = "feeling a drink"
EACH, PASSING_OUT, MOST = 10, 100, 30


def penalty(character: Character, more: int = 0) -> int:
    return max(EACH * (countdowns.total(character, DRINKING) + more) - max(character.stats["pe"], 0), 0)


def swallow(turn: Turn, character: Character, drinks: int) -> None:
    countdowns.start(turn, character, DRINKING, HOUR, drinks)
    if penalty(turn.sheet(character)) >= PASSING_OUT:
        remind(turn, character.name, "At −100 from drink, you decide whether they pass out.")
