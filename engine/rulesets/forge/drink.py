"""Drink: each one counts for an hour, and Physical Endurance soaks up the first."""

from engine.durations import HOUR
from engine.effects.running import remind
from engine.moves.rule import MoveRule, Parameter
from engine.rulesets.forge import countdowns
from engine.state import Character
from engine.turn import Turn
from engine.world.move import Move

DRINKING = "feeling a drink"
EACH, PASSING_OUT = 10, 100


def penalty(character: Character) -> int:
    return max(EACH * countdowns.total(character, DRINKING) - max(character.stats["pe"], 0), 0)


def swallow(turn: Turn, character: Character, drinks: int) -> None:
    countdowns.start(turn, character, DRINKING, HOUR, drinks)
    if penalty(turn.sheet(character)) >= PASSING_OUT:
        remind(turn, character.name, "At −100 from drink, you decide whether they pass out.")


class Drink(MoveRule):
    name = "drink"
    help = "Each drink is −10 on every target for an hour. Your PE soaks up that much of it."
    parameters = (Parameter("drinks", "number", "How many", required=False, bounds=(1, 30)),)

    def perform(self, turn: Turn, actor: Character, move: Move) -> None:
        turn.succeed(actor)
        swallow(turn, actor, int(move.arguments.get("drinks", 1)))
