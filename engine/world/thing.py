"""Anything in the game that has an id, and how it was last seen."""

from msgspec import Struct

from engine.world.audience import Audience
from engine.world.character import Character
from engine.world.room import Door, Room
from engine.world.scene import Scene
from engine.world.timer import Timer

Thing = Character | Scene | Room | Door | Timer


class Sighting(Struct, frozen=True, omit_defaults=True):
    """A thing as some last saw it, before their group was parted from it. With none, they forgot it."""

    audience: Audience
    character: Character | None = None
    scene: Scene | None = None
    room: Room | None = None
    door: Door | None = None

    @classmethod
    def of(cls, thing: Thing) -> "Sighting":
        return cls(
            thing.audience,
            thing if isinstance(thing, Character) else None,
            thing if isinstance(thing, Scene) else None,
            thing if isinstance(thing, Room) else None,
            thing if isinstance(thing, Door) else None,
        )

    @property
    def thing(self) -> Thing | None:
        return self.character or self.scene or self.room or self.door
