"""The GM's forms for rooms and doors."""

from typing import Any, get_args

from django import forms
from django.http import HttpRequest

from engine.refusal import Refusal
from engine.world.room import Door, Range, Room, RoomKind
from games.pages.world import choices
from games.pages.world.form import WorldForm, lines_of, notice_of, one_of, short_text, some_of, tick
from games.reads.places import secrets_of
from games.reads.reader import Reader
from games.writes import rooms


class NewRoomForm(WorldForm):
    prefix, title, button = "room", "Add a room", "Add the room"
    stays_open = True

    name = short_text("Name", "Gatehouse")
    reached_from = one_of("With a door from", required=False)
    locked = tick("The door is locked")
    secret = tick("The door is secret")

    def __init__(self, request: HttpRequest, reader: Reader, beside: Room | None = None) -> None:
        super().__init__(request, reader)
        self.offer("reached_from", [("", "Nowhere yet"), *choices.rooms(self.state)])
        self.suggest(reached_from=beside.id if beside else max(self.state.rooms, default=None))
        if not self.state.rooms:
            self.is_open = True
            del self.fields["locked"], self.fields["secret"]

    def send(self, answers: dict[str, Any]) -> str:
        rooms.add_room(self.user, self.campaign_id, **answers)
        return f"{answers['name']} is on your map."


class NewDoorForm(WorldForm):
    prefix, title, button = "door", "Add a door", "Add the door"
    stays_open = True

    first = one_of("Between")
    second = one_of("And")
    locked = tick("Locked")
    secret = tick("Secret")

    def __init__(self, request: HttpRequest, reader: Reader, beside: Room | None = None) -> None:
        super().__init__(request, reader)
        for end in "first", "second":
            self.offer(end, [("", "Choose…"), *choices.rooms(self.state)])
        self.suggest(first=beside.id if beside else None)

    def send(self, answers: dict[str, Any]) -> str:
        rooms.add_door(self.user, self.campaign_id, (answers.pop("first"), answers.pop("second")), **answers)
        return "The door is on your map."


class PlaceForm(WorldForm):
    prefix, title, button = "place", "Put the party, or anyone, in a room", "Put them there"
    intro = "Locks and secrets do not stop this."

    room = one_of("Room")
    characters = some_of("Who", required=False, help_text="With nobody ticked, the whole party.")

    def __init__(self, request: HttpRequest, reader: Reader, room: Room | None = None) -> None:
        super().__init__(request, reader)
        self.offer("room", choices.rooms(self.state))
        self.offer("characters", choices.characters(self.state))
        self.suggest(room=room.id if room else min(self.state.rooms, default=None))

    def send(self, answers: dict[str, Any]) -> str:
        return notice_of(rooms.put_in_room(self.user, self.campaign_id, **answers))


class RoomForm(WorldForm):
    prefix, title = "details", "Rename, describe or place it"

    name = short_text("Name")
    kind = forms.ChoiceField(choices=[(each, each.capitalize()) for each in get_args(RoomKind)])
    range = forms.ChoiceField(
        label="Range across it", choices=[(each, each.capitalize()) for each in get_args(Range)]
    )
    open = tick("Open ground", "Kind, range and open ground matter only to rules that use them.")
    x = forms.IntegerField(label="Column on the map", required=False, help_text="Empty for automatic.")
    y = forms.IntegerField(label="Row on the map", required=False, help_text="Counted downwards.")

    def __init__(self, request: HttpRequest, reader: Reader, room: Room) -> None:
        super().__init__(request, reader)
        self.room = room
        self.initial = {name: getattr(room, name) for name in self.fields}

    def send(self, answers: dict[str, Any]) -> str:
        if (answers["x"] is None) != (answers["y"] is None):
            raise Refusal("Give both a column and a row, or neither.")
        rooms.change_room(self.user, self.campaign_id, self.room.id, **answers)
        return f"{answers['name']} is saved."


class SecretsForm(WorldForm):
    prefix, title = "secrets", "What it hides"

    true_name = short_text("True name", required=False, help_text="Players learn it when someone goes in.")
    found = lines_of("A search turns up", "gains 1 Rope", reads="outcome")
    on_clear = lines_of("When it is cleared", "party gains 5 money", reads="outcome")

    def __init__(self, request: HttpRequest, reader: Reader, room: Room) -> None:
        super().__init__(request, reader)
        self.room, kept = room, secrets_of(self.state, room.id)
        typed = {"found": "\n".join(kept.found), "on_clear": "\n".join(kept.on_clear)}
        self.initial = {"true_name": kept.true_name, **typed}
        self.has_examples = any(rule.name == "search" for rule in reader.ruleset.moves)
        if not self.has_examples:
            del self.fields["found"], self.fields["on_clear"]

    def send(self, answers: dict[str, Any]) -> str:
        name = answers.pop("true_name")
        typed = {part: [text] for part, text in answers.items()}
        rooms.keep_secrets(self.user, self.campaign_id, self.room.id, name, **typed)
        return "Its secrets are saved."


class DiscoveryForm(WorldForm):
    prefix, title = "known", "Who has it on their map"
    intro = "It cannot be kept from someone who stands in it, or beside a plain door to it."

    known_by = some_of("Known to", required=False)

    def __init__(self, request: HttpRequest, reader: Reader, room: Room) -> None:
        super().__init__(request, reader)
        self.room = room
        self.offer("known_by", choices.by_name(self.state.party()))
        self.initial = {"known_by": room.known_by}

    def send(self, answers: dict[str, Any]) -> str:
        told = rooms.change_room(self.user, self.campaign_id, self.room.id, answers["known_by"])
        return notice_of(told, "The maps are up to date.")


class DoorForm(WorldForm):
    prefix, title = "door", "Change the door"

    locked = tick("Locked", "Characters cannot go through, unless you put them there.")
    secret = tick("Secret", "It is a wall to all who do not know of it.")
    known_by = some_of("Known to", required=False, help_text="Unticking someone makes it a secret door.")

    def __init__(self, request: HttpRequest, reader: Reader, door: Door) -> None:
        super().__init__(request, reader)
        self.door, self.is_open = door, True
        self.offer("known_by", choices.by_name(self.state.party()))
        self.initial = {"locked": door.locked, "secret": door.secret, "known_by": door.known_by}

    def send(self, answers: dict[str, Any]) -> str:
        told = rooms.change_door(self.user, self.campaign_id, self.door.id, **answers)
        return notice_of(told, "The door is saved.")
