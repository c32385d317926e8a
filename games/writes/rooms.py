"""Drawing rooms and doors, who knows of them, and putting characters in them."""

from collections.abc import Collection, Sequence
from typing import TypedDict, Unpack

from msgspec.structs import replace

from accounts.models import User
from engine.commands.command import decide
from engine.commands.rooms import RemoveDoor, RemoveRoom, SetDoor, SetRoom, SetRoomSecrets
from engine.consequence import PARTY, Consequence, MoveTo, RevealDoor, RevealRoom, Who
from engine.mechanics import room_secrets
from engine.mechanics.rooms import door_between, door_of
from engine.refusal import Refusal
from engine.world.room import Door, Range, Room, RoomKind
from engine.world.screen import EVERY_SHEET
from engine.world.state import State
from games.writes.adjustments import (
    Effects,
    apply_and_announce,
    editing_world,
    read_effects,
)
from games.writes.announcing import Announcement, announce


class RoomDetails(TypedDict, total=False):
    name: str
    kind: RoomKind
    range: Range
    open: bool
    x: int | None
    y: int | None


def add_room(
    user: User,
    campaign_id: int,
    reached_from: int | None = None,
    *,
    locked: bool = False,
    secret: bool = False,
    **details: Unpack[RoomDetails],
) -> int:
    """Adds a room and returns its id. `locked` and `secret` describe the door from `reached_from`."""
    with editing_world(user, campaign_id) as (writer, member):
        if reached_from is None and (locked or secret):
            raise Refusal("Only a door is locked or secret. Choose the room that it leads from.")
        writer.do(replace(SetRoom(member, ""), **details))
        room = writer.state.last_id
        if reached_from is not None:
            writer.do(SetDoor(member, (reached_from, room), locked, secret))
        return room


def change_room(
    user: User,
    campaign_id: int,
    room_id: int,
    known_by: Collection[int] | None = None,
    **details: Unpack[RoomDetails],
) -> Announcement:
    """Changes the given details of a room, and which characters know of it."""
    with editing_world(user, campaign_id) as (writer, member):
        room = writer.state.room(room_id)
        as_it_is = SetRoom(member, room.name, room.kind, room.range, room.open, room.x, room.y, room.id)
        writer.do(replace(as_it_is, **details))
        changes = [
            RevealRoom(who, room.id, shown) for who, shown in _discoveries(writer.state, room, known_by)
        ]
        return apply_and_announce(writer, member, changes)


def keep_secrets(
    user: User,
    campaign_id: int,
    room: int,
    true_name: str | None = None,
    found: Effects | None = None,
    on_clear: Effects | None = None,
) -> None:
    """Changes the given secrets of a room: its true name, and what finding or clearing it does."""
    with editing_world(user, campaign_id) as (writer, member):
        state, old = writer.state, room_secrets.of(writer.state, room)
        writer.do(
            SetRoomSecrets(
                member,
                room,
                old.true_name if true_name is None else true_name,
                old.found if found is None else read_effects(state, found, EVERY_SHEET),
                old.on_clear if on_clear is None else read_effects(state, on_clear, EVERY_SHEET),
            )
        )


def remove_room(user: User, campaign_id: int, room: int) -> None:
    with editing_world(user, campaign_id) as (writer, member):
        writer.do(RemoveRoom(member, room))


def put_in_room(user: User, campaign_id: int, room: int, characters: Sequence[int] = ()) -> Announcement:
    """Moves the characters into a room, or the whole party if none is given."""
    with editing_world(user, campaign_id) as (writer, member):
        state = writer.state
        movers = [state.character(key) for key in dict.fromkeys(characters)] or state.party()
        if not movers:
            raise Refusal("There is nobody in the party yet. Wait for a player to join.")
        players = _together(state, [each.id for each in movers if not each.is_npc])
        # All learn of the room before any goes in, so that none sees the others leave for somewhere unknown.
        steps: list[Consequence] = [RevealRoom(who, room) for who in players]
        steps += [MoveTo(who, room) for who in [*players, *(each.id for each in movers if each.is_npc)]]
        return apply_and_announce(writer, member, steps)


def add_door(
    user: User, campaign_id: int, rooms: tuple[int, int], *, locked: bool = False, secret: bool = False
) -> int:
    with editing_world(user, campaign_id) as (writer, member):
        if door_between(writer.state, *rooms):
            raise Refusal("There is already a door between those rooms. Change that one instead.")
        writer.do(SetDoor(member, rooms, locked, secret))
        return door_of(writer.state, rooms).id


def change_door(
    user: User,
    campaign_id: int,
    door_id: int,
    *,
    locked: bool | None = None,
    secret: bool | None = None,
    known_by: Collection[int] | None = None,
) -> Announcement:
    """Changes the given details of a door, and which characters know of it."""
    with editing_world(user, campaign_id) as (writer, member):
        door = _door(writer.state, door_id)
        locked, secret = door.locked if locked is None else locked, door.secret if secret is None else secret
        told = announce(writer, member, decide(writer.state, SetDoor(member, door.rooms, locked, secret)))
        changes = [
            RevealDoor(who, door.rooms, shown) for who, shown in _discoveries(writer.state, door, known_by)
        ]
        return apply_and_announce(writer, member, changes) if changes else told


def remove_door(user: User, campaign_id: int, door_id: int) -> None:
    with editing_world(user, campaign_id) as (writer, member):
        writer.do(RemoveDoor(member, _door(writer.state, door_id).rooms))


def _door(state: State, key: int) -> Door:
    if key not in state.doors:
        raise Refusal("There is no such door on the map.")
    return state.doors[key]


def _discoveries(
    state: State, place: Room | Door, known_by: Collection[int] | None
) -> list[tuple[Who, bool]]:
    """Lists who must learn of the place (True) or forget it (False) for just `known_by` to know it."""
    if known_by is None:
        return []
    party, wanted = {each.id for each in state.party()}, {state.character(key).id for key in known_by}
    if wanted - party:
        raise Refusal("Only players' characters discover places. Leave the NPCs out.")
    known = party.intersection(place.known_by)
    return [
        *((who, True) for who in _together(state, sorted(wanted - known))),
        *((who, False) for who in _together(state, sorted(known - wanted))),
    ]


def _together(state: State, players: Sequence[int]) -> list[Who]:
    """Returns PARTY in place of all of its members, so that a discovery is announced once."""
    return [PARTY] if players and len(players) == len(state.party()) else [*players]
