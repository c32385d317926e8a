"""Rooms, doors and scenes as one reader knows them. Every state here is already filtered."""

from collections import defaultdict

from msgspec import Struct

from engine.mechanics import room_secrets
from engine.names import name_key
from engine.reading.consequences.writing import write_consequence
from engine.world.audience import Viewer
from engine.world.character import Character
from engine.world.room import Door, Room
from engine.world.scene import Scene
from engine.world.state import State


class Way(Struct, frozen=True):
    door: Door
    to: Room
    is_unknown_to_some: bool


class Secrets(Struct, frozen=True):
    """What a room keeps behind the screen, with consequences as they would be typed."""

    true_name: str
    found: list[str]
    on_clear: list[str]


class KnownRoom(Struct, frozen=True):
    room: Room
    explored: bool
    occupants: list[Character]
    ways: list[Way]
    # Empty for everyone but the GM.
    true_name: str = ""

    @property
    def discovery(self) -> str:
        """How far the party has discovered the room. Only the GM sees an undiscovered one."""
        return "explored" if self.explored else "glimpsed" if self.room.known_by else "undiscovered"


def known_rooms(state: State, viewer: Viewer) -> list[KnownRoom]:
    """Returns the rooms sorted by name, because the order of drawing would hint at hidden ones."""
    ways: dict[int, list[Way]] = defaultdict(list)
    party = {each.id for each in state.party()}
    for door in known_doors(state):
        for end in door.rooms:
            ways[end].append(Way(door, state.rooms[door.beyond(end)], not party.issubset(door.known_by)))
    inside: dict[int | None, list[Character]] = defaultdict(list)
    for character in sorted(state.cast(), key=lambda each: (each.is_npc, name_key(each.name))):
        inside[character.room].append(character)
    return [
        KnownRoom(
            room,
            _is_explored(state, viewer, room),
            inside[room.id],
            sorted(ways[room.id], key=lambda way: name_key(way.to.name)),
            room_secrets.of(state, room.id).true_name,
        )
        for room in sorted(state.rooms.values(), key=lambda each: name_key(each.name))
    ]


def known_doors(state: State) -> list[Door]:
    doors = (each for each in state.doors.values() if all(end in state.rooms for end in each.rooms))
    return sorted(doors, key=lambda door: sorted(name_key(state.rooms[end].name) for end in door.rooms))


def secrets_of(state: State, room: int) -> Secrets:
    kept = room_secrets.of(state, room)
    found, on_clear = (
        [write_consequence(state, one) for one in each] for each in (kept.found, kept.on_clear)
    )
    return Secrets(kept.true_name, found, on_clear)


def room_of(state: State, character: Character) -> Room | None:
    """Returns the character's room, or None if it has none or the reader has not found it."""
    return None if character.room is None else state.rooms.get(character.room)


def known_scene(state: State, key: int) -> Scene | None:
    return next((each for each in state.all_scenes() if each.id == key), None)


def _is_explored(state: State, viewer: Viewer, room: Room) -> bool:
    """Whether to show the room as explored. Another character's visit alone is not given away."""
    if viewer.is_gm:
        return bool(room.explored_by)
    party = state.party()
    been = [each for each in party if each.id in room.explored_by]
    return bool(been) and (
        len(been) == len(party)
        or any(each.room == room.id for each in been)
        or any(each in been for each in state.played_by(viewer.member))
    )
