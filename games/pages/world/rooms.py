"""The map for every reader, and the GM's pages of rooms and doors."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.access import SignedInRequest
from games.pages.campaign_page import button, campaign_page, gm_page
from games.pages.world.form import WorldForm, forms_page, notice_of
from games.pages.world.room_forms import (
    DiscoveryForm,
    DoorForm,
    NewDoorForm,
    NewRoomForm,
    PlaceForm,
    RoomForm,
    SecretsForm,
)
from games.reads.places import known_rooms
from games.reads.reader import Reader
from games.writes import rooms


@campaign_page
def map_page(request: HttpRequest, reader: Reader) -> HttpResponse:
    return render(request, "games/world/map.html", {"reader": reader})


@gm_page
def rooms_page(request: HttpRequest, reader: Reader) -> HttpResponse:
    state = reader.state
    shown: list[WorldForm] = [NewRoomForm(request, reader)]
    if len(state.rooms) > 1:
        shown.append(NewDoorForm(request, reader))
    if state.rooms:
        shown.append(PlaceForm(request, reader))
    context = {
        "rooms": known_rooms(state, reader.viewer),
        "off_the_map": [each for each in state.party() if each.room is None],
    }
    return forms_page(request, reader, "games/world/rooms.html", shown, **context)


@gm_page
def room_page(request: HttpRequest, reader: Reader, room_id: int) -> HttpResponse:
    known = next((each for each in known_rooms(reader.state, reader.viewer) if each.room.id == room_id), None)
    if known is None:
        # Removing a room leads back to its own page.
        return redirect("rooms", reader.campaign.pk)
    kinds = PlaceForm, NewRoomForm, NewDoorForm, RoomForm, SecretsForm, DiscoveryForm
    shown = [kind(request, reader, known.room) for kind in kinds]
    return forms_page(request, reader, "games/world/room.html", shown, known=known)


@gm_page
def door_page(request: HttpRequest, reader: Reader, door_id: int) -> HttpResponse:
    door = reader.state.doors.get(door_id)
    if door is None:
        return redirect("rooms", reader.campaign.pk)
    ends = [reader.state.rooms[key] for key in door.rooms]
    shown = [DoorForm(request, reader, door)]
    return forms_page(request, reader, "games/world/door.html", shown, door=door, ends=ends)


@button
def remove_room(request: SignedInRequest, reader: Reader, room_id: int) -> str:
    rooms.remove_room(request.user, reader.campaign.pk, room_id)
    return "The room is removed, with its doors."


@button
def remove_door(request: SignedInRequest, reader: Reader, door_id: int) -> str:
    rooms.remove_door(request.user, reader.campaign.pk, door_id)
    return "The door is removed."


@button
def lock_door(request: SignedInRequest, reader: Reader, door_id: int) -> str:
    locked = "unlock" not in request.POST
    return notice_of(rooms.change_door(request.user, reader.campaign.pk, door_id, locked=locked))


@button
def reveal_door(request: SignedInRequest, reader: Reader, door_id: int) -> str:
    party = [each.id for each in reader.state.party()]
    return notice_of(rooms.change_door(request.user, reader.campaign.pk, door_id, known_by=party))
