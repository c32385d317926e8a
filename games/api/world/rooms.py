"""Rooms and doors."""

from msgspec import UNSET
from rest_framework import serializers

from engine.world import room as game
from engine.world.audience import Viewer
from engine.world.state import State
from games.api.endpoint import Endpoint, operation
from games.api.shapes import Body, Page, Shape, Shown, list_of
from games.api.world.shapes import Happened, character_ids
from games.reads.places import Secrets, known_doors, known_rooms, secrets_of
from games.writes import rooms
from games.writes.announcing import Announcement

FOR_THE_GM = "Only the GM is given this."


class Room(Shape):
    struct = game.Room
    only = ["id", "name", "kind", "range", "open", "x", "y"]
    explored = serializers.BooleanField(help_text="If not, it has only been glimpsed.")
    characters = character_ids("Those whom the caller knows to be in it.", required=True)
    known_by = character_ids(FOR_THE_GM)
    explored_by = character_ids(FOR_THE_GM)


class RoomSecrets(Body):
    true_name = serializers.CharField(required=False, allow_blank=True, help_text="Learnt on going in.")
    found = serializers.ListField(
        child=serializers.CharField(), required=False, help_text="Typed consequences of a search."
    )
    on_clear = serializers.ListField(
        child=serializers.CharField(), required=False, help_text="Typed consequences of clearing it."
    )


class RoomDetails(Body):
    struct = rooms.RoomDetails
    help_texts = {"x": "Its column on the map.", "y": "Its row, counted downwards."}


class NewRoom(RoomDetails):
    name = serializers.CharField()
    reached_from = serializers.IntegerField(required=False, help_text="Adds a door from that room.")
    locked = serializers.BooleanField(default=False, help_text="Of that door.")
    secret = serializers.BooleanField(default=False, help_text="Of that door.")


class RoomChange(RoomDetails):
    known_by = character_ids("Just these players' characters have it on their map.")


class Arrival(Body):
    characters = character_ids("By default the whole party.")


class NewDoor(Body):
    rooms = serializers.ListField(child=serializers.IntegerField(), min_length=2, max_length=2)
    locked = serializers.BooleanField(default=False)
    secret = serializers.BooleanField(default=False)


class Door(Shape):
    struct = game.Door
    only = ["id", "locked", "secret"]
    rooms = serializers.ListField(child=serializers.IntegerField(), min_length=2, max_length=2)
    known_by = character_ids(FOR_THE_GM)


class DoorChange(Body):
    locked = serializers.BooleanField(required=False)
    secret = serializers.BooleanField(required=False)
    known_by = character_ids("Just these know of it. Leaving out one who knew makes it secret.")


def shown_rooms(state: State, viewer: Viewer) -> dict[int, Shown]:
    return {
        known.room.id: Shown(
            known.room,
            explored=known.explored,
            characters=[each.id for each in known.occupants],
            known_by=known.room.known_by if viewer.is_gm else UNSET,
            explored_by=known.room.explored_by if viewer.is_gm else UNSET,
        )
        for known in known_rooms(state, viewer)
    }


def shown_doors(state: State, viewer: Viewer) -> dict[int, Shown]:
    return {
        door.id: Shown(door, rooms=sorted(door.rooms), known_by=door.known_by if viewer.is_gm else UNSET)
        for door in known_doors(state)
    }


class MapEndpoint(Endpoint):
    def rooms(self) -> dict[int, Shown]:
        return shown_rooms(self.reader.state, self.reader.viewer)

    def doors(self) -> dict[int, Shown]:
        return shown_doors(self.reader.state, self.reader.viewer)


class Rooms(MapEndpoint):
    @operation(answer=list_of(Room))
    def get(self, campaign_id: int) -> Page:
        """Those that the caller knows, by name."""
        return Page(self.rooms().values())

    @operation(body=NewRoom, answer=Room, status=201)
    def post(self, campaign_id: int) -> Shown:
        room = rooms.add_room(self.user, campaign_id, **self.body)
        return self.rooms()[room]


class OneRoom(MapEndpoint):
    @operation(body=RoomChange, answer=Room)
    def patch(self, campaign_id: int, room_id: int) -> Shown:
        rooms.change_room(self.user, campaign_id, room_id, **self.body)
        return self.rooms()[room_id]

    @operation()
    def delete(self, campaign_id: int, room_id: int) -> None:
        """Its doors go with it."""
        rooms.remove_room(self.user, campaign_id, room_id)


class SecretsOfRoom(Endpoint):
    @operation(answer=RoomSecrets)
    def get(self, campaign_id: int, room_id: int) -> Secrets:
        return self._secrets(room_id)

    @operation(body=RoomSecrets, answer=RoomSecrets)
    def patch(self, campaign_id: int, room_id: int) -> Secrets:
        rooms.keep_secrets(self.user, campaign_id, room_id, **self.body)
        return self._secrets(room_id)

    def _secrets(self, room_id: int) -> Secrets:
        self.reader.require_gm("see what a room hides")
        return secrets_of(self.reader.state, self.reader.state.room(room_id).id)


class EnterRoom(Endpoint):
    @operation(body=Arrival, answer=Happened)
    def post(self, campaign_id: int, room_id: int) -> Announcement:
        """The GM puts characters in the room, whatever the doors."""
        return rooms.put_in_room(self.user, campaign_id, room_id, **self.body)


class Doors(MapEndpoint):
    @operation(answer=list_of(Door))
    def get(self, campaign_id: int) -> Page:
        return Page(self.doors().values())

    @operation(body=NewDoor, answer=Door, status=201)
    def post(self, campaign_id: int) -> Shown:
        first, second = self.body.pop("rooms")
        door = rooms.add_door(self.user, campaign_id, (first, second), **self.body)
        return self.doors()[door]


class OneDoor(MapEndpoint):
    @operation(body=DoorChange, answer=Door)
    def patch(self, campaign_id: int, door_id: int) -> Shown:
        rooms.change_door(self.user, campaign_id, door_id, **self.body)
        return self.doors()[door_id]

    @operation()
    def delete(self, campaign_id: int, door_id: int) -> None:
        rooms.remove_door(self.user, campaign_id, door_id)
