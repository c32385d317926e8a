"""Taking a creature's shape and losing it. The shape's life is held as temporary points."""

from engine.effects.harm import TEMPORARY
from engine.effects.holdings import shape_taken
from engine.effects.rules import rules_of
from engine.events.sheet import MeterSet
from engine.turn import Turn
from engine.world.character import Character
from engine.world.meter import Meter


def take_shape(turn: Turn, character: Character) -> None:
    shape = shape_taken(turn.state, character)
    if shape and (life := shape.figures.get(rules_of(turn.state).life_meter(character) or "", 0)) > 0:
        turn.record(MeterSet(character.id, TEMPORARY, Meter(TEMPORARY, life, life)), character.audience)


def lose_shape(turn: Turn, character: Character) -> None:
    if TEMPORARY in character.meters:
        turn.record(MeterSet(character.id, TEMPORARY, None), character.audience)
