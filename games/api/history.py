"""The state at the end of any turn, and the events."""

from rest_framework import serializers

from engine.events import log
from engine.mechanics import karma
from engine.world import state as game
from engine.world.audience import STRANGER, Viewer
from games.api.characters import Character, shown_character
from games.api.endpoint import PAGE_SIZE, Endpoint, operation
from games.api.shapes import After, Page, Shape, Shown, StoredTime, Values, list_of
from games.api.world.rooms import Door, Room, shown_doors, shown_rooms
from games.api.world.scenes import Scene, shown_scenes
from games.api.world.timers import Timer, shown_timers
from games.reads import history
from games.store.logged_events import LoggedEvent
from games.store.roster import Roster


class State(Shape):
    turn = serializers.IntegerField()
    karma = serializers.DictField(child=serializers.CharField(), help_text='Exact, by username: "-11/6".')
    cheated = serializers.ListField(child=serializers.CharField())
    action_price = serializers.CharField(help_text="What the next action costs.")
    characters = Character(many=True)
    scenes = Scene(many=True)
    rooms = Room(many=True)
    doors = Door(many=True)
    timers = Timer(many=True)
    acted = serializers.ListField(child=serializers.IntegerField(), help_text="Characters with an action in.")


class WhichTurn(Shape):
    turn = serializers.IntegerField(required=False, help_text="By default the latest published.")


class Event(Shape):
    seq = serializers.IntegerField()
    type = serializers.CharField()
    version = serializers.IntegerField()
    at = StoredTime()
    post = serializers.IntegerField(allow_null=True)
    cause = serializers.DictField(allow_null=True)
    data = serializers.DictField(help_text="A field at its default is left out.")  # type: ignore[assignment]


def shown_state(turn: int, state: game.State, roster: Roster, viewer: Viewer = STRANGER) -> Values:
    """Returns the answer for a filtered `state`, with rooms marked as `viewer` has explored them."""
    members = karma.leaderboard(state.members.values())
    return {
        "turn": turn,
        "karma": {roster.name_of(each.id): str(each.karma) for each in members},
        "cheated": [roster.name_of(each.id) for each in members if each.cheated],
        "action_price": str(karma.action_price(state) if state.options["karma"] else 0),
        "characters": [shown_character(each, state, roster) for each in state.characters.values()],
        "scenes": shown_scenes(state).values(),
        "rooms": shown_rooms(state, viewer).values(),
        "doors": shown_doors(state, viewer).values(),
        "timers": shown_timers(state).values(),
        "acted": list(state.actions),
    }


def shown_event(entry: LoggedEvent) -> Shown:
    body = entry.body
    name, version = log.name_and_version(body.event)
    data = log.to_plain(body.event)
    del data["type"]
    return Shown(body, seq=entry.seq, type=name, version=version, cause=log.to_plain(body.cause), data=data)


class PublishedState(Endpoint):
    @operation(query=WhichTurn, answer=State)
    def get(self, campaign_id: int) -> Values:
        """The state as published at the end of a turn."""
        past = history.past_turn(self.reader, self.query.get("turn"))
        return shown_state(past.number, past.state, self.reader.roster, self.reader.viewer)


class PresentState(Endpoint):
    @operation(answer=State)
    def get(self, campaign_id: int) -> Values:
        """The state now, with all that has happened since the last turn was published."""
        state = self.reader.state
        return shown_state(state.turn.number, state, self.reader.roster, self.reader.viewer)


class Events(Endpoint):
    @operation(query=After, answer=list_of(Event))
    def get(self, campaign_id: int) -> Page:
        entries = history.events_after(self.reader, self.query["after"], PAGE_SIZE + 1)
        return self.paged([shown_event(entry) for entry in entries], "seq")
