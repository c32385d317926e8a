"""Rooms and doors."""

from typing import Any, get_args

from drf_spectacular.utils import extend_schema
from msgspec.structs import asdict
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from engine.audience import Viewer
from engine.commands.command import require_gm
from engine.state import State
from engine.world.room import Range, RoomKind
from games.api.endpoint import Body, Endpoint, Shape, idempotent, list_of
from games.api.world.told import Happened, character_ids, happened
from games.reads.places import known_doors, known_rooms, secrets_of
from games.writes import rooms

FOR_THE_GM = "Only the GM is given this."


class Room(Shape):
    id = serializers.IntegerField()
    name = serializers.CharField()
    kind = serializers.ChoiceField(get_args(RoomKind))
    range = serializers.ChoiceField(get_args(Range))
    open = serializers.BooleanField()
    x = serializers.IntegerField(allow_null=True)
    y = serializers.IntegerField(allow_null=True)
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
    name = serializers.CharField(required=False)
    kind = serializers.ChoiceField(get_args(RoomKind), required=False)
    range = serializers.ChoiceField(get_args(Range), required=False)
    open = serializers.BooleanField(required=False)
    x = serializers.IntegerField(required=False, allow_null=True, help_text="Its column on the map.")
    y = serializers.IntegerField(required=False, allow_null=True, help_text="Its row, counted downwards.")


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
    id = serializers.IntegerField()
    rooms = serializers.ListField(child=serializers.IntegerField(), min_length=2, max_length=2)
    locked = serializers.BooleanField()
    secret = serializers.BooleanField()
    known_by = character_ids(FOR_THE_GM)


class DoorChange(Body):
    locked = serializers.BooleanField(required=False)
    secret = serializers.BooleanField(required=False)
    known_by = character_ids("Just these know of it. Leaving out one who knew makes it secret.")


def shown_rooms(state: State, viewer: Viewer) -> dict[int, dict[str, Any]]:
    plain = ["id", "name", "kind", "range", "open", "x", "y"] + ["known_by", "explored_by"] * viewer.is_gm
    return {
        known.room.id: {name: getattr(known.room, name) for name in plain}
        | {"explored": known.explored, "characters": [each.id for each in known.occupants]}
        for known in known_rooms(state, viewer)
    }


def shown_doors(state: State, viewer: Viewer) -> dict[int, dict[str, Any]]:
    plain = ["id", "locked", "secret"] + ["known_by"] * viewer.is_gm
    return {
        door.id: {name: getattr(door, name) for name in plain} | {"rooms": sorted(door.rooms)}
        for door in known_doors(state)
    }


class MapEndpoint(Endpoint):
    def rooms(self) -> dict[int, dict[str, Any]]:
        return shown_rooms(self.reader.state, self.reader.viewer)

    def doors(self) -> dict[int, dict[str, Any]]:
        return shown_doors(self.reader.state, self.reader.viewer)


class Rooms(MapEndpoint):
    @extend_schema(responses=list_of(Room))
    def get(self, request: Request, campaign_id: int) -> Response:
        """Those that the caller knows, by name."""
        return Response({"results": list(self.rooms().values()), "next": None})

    @extend_schema(request=NewRoom, responses={201: Room})
    @idempotent
    def post(self, request: Request, campaign_id: int) -> Response:
        room = rooms.add_room(self.user, campaign_id, **self.body(NewRoom))
        return Response(self.rooms()[room], 201)


class OneRoom(MapEndpoint):
    @extend_schema(request=RoomChange, responses=Room)
    def patch(self, request: Request, campaign_id: int, room_id: int) -> Response:
        rooms.change_room(self.user, campaign_id, room_id, **self.body(RoomChange))
        return Response(self.rooms()[room_id])

    @extend_schema(responses={204: None})
    def delete(self, request: Request, campaign_id: int, room_id: int) -> Response:
        """Its doors go with it."""
        rooms.remove_room(self.user, campaign_id, room_id)
        return Response(status=204)


class Secrets(Endpoint):
    @extend_schema(responses=RoomSecrets)
    def get(self, request: Request, campaign_id: int, room_id: int) -> Response:
        state = self.reader.state
        require_gm(state, self.reader.member, "see what a room hides")
        return Response(asdict(secrets_of(state, state.room(room_id).id)))

    @extend_schema(request=RoomSecrets, responses=RoomSecrets)
    def patch(self, request: Request, campaign_id: int, room_id: int) -> Response:
        rooms.keep_secrets(self.user, campaign_id, room_id, **self.body(RoomSecrets))
        return self.get(request, campaign_id, room_id)


class EnterRoom(Endpoint):
    @extend_schema(request=Arrival, responses=Happened)
    @idempotent
    def post(self, request: Request, campaign_id: int, room_id: int) -> Response:
        """The GM puts characters in the room, whatever the doors."""
        return happened(rooms.put_in_room(self.user, campaign_id, room_id, **self.body(Arrival)))


class Doors(MapEndpoint):
    @extend_schema(responses=list_of(Door))
    def get(self, request: Request, campaign_id: int) -> Response:
        return Response({"results": list(self.doors().values()), "next": None})

    @extend_schema(request=NewDoor, responses={201: Door})
    @idempotent
    def post(self, request: Request, campaign_id: int) -> Response:
        body = self.body(NewDoor)
        first, second = body.pop("rooms")
        door = rooms.add_door(self.user, campaign_id, (first, second), **body)
        return Response(self.doors()[door], 201)


class OneDoor(MapEndpoint):
    @extend_schema(request=DoorChange, responses=Door)
    def patch(self, request: Request, campaign_id: int, door_id: int) -> Response:
        rooms.change_door(self.user, campaign_id, door_id, **self.body(DoorChange))
        return Response(self.doors()[door_id])

    @extend_schema(responses={204: None})
    def delete(self, request: Request, campaign_id: int, door_id: int) -> Response:
        rooms.remove_door(self.user, campaign_id, door_id)
        return Response(status=204)
