"""A place in a room, for what is left behind there: a trap, a glyph, a portal or a stone."""

from msgspec import Struct

from engine.rulesets.icrpg.ranges import place
from engine.world.character import Character


class Spot(Struct, frozen=True):
    scene: int
    room: int | None
    place: int

    def has_in_room(self, character: Character) -> bool:
        return (character.scene, character.room) == (self.scene, self.room)


def spot_of(character: Character) -> Spot:
    return Spot(character.scene, character.room, place(character))
