"""Characters, and what they do apart from posting."""

from typing import Any

from drf_spectacular.utils import extend_schema
from msgspec.structs import asdict
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from engine import state as game
from games.api.endpoint import Body, Endpoint, Notice, Shape, idempotent, list_of
from games.reads.sheets import seen_character, sheet_of
from games.store.roster import Roster
from games.writes import characters
from games.writes.seats import Asked


class Meter(Shape):
    value = serializers.IntegerField()
    maximum = serializers.IntegerField()


class Condition(Shape):
    name = serializers.CharField()
    rounds = serializers.IntegerField(allow_null=True, help_text="Those left, or null until it is removed.")
    modifier = serializers.IntegerField()
    stops = serializers.BooleanField(help_text="Whether it stops the character acting.")


class Trait(Shape):
    name = serializers.CharField()
    modifier = serializers.IntegerField()
    always = serializers.BooleanField(help_text="If not, it counts only when the GM applies it.")


class Character(Shape):
    id = serializers.IntegerField()
    name = serializers.CharField()
    player = serializers.CharField(allow_null=True)
    npc = serializers.BooleanField()
    retired = serializers.BooleanField()
    unclaimed = serializers.BooleanField(help_text="A player's character that is free to claim.")
    stats = serializers.DictField(child=serializers.IntegerField())
    meters = serializers.DictField(child=Meter())
    conditions = Condition(many=True)
    traits = Trait(many=True)
    items = serializers.DictField(child=serializers.IntegerField())
    money = serializers.IntegerField()
    details = serializers.DictField(child=serializers.CharField())
    figures = serializers.DictField(child=serializers.IntegerField(), help_text="The ruleset's own numbers.")
    stance = serializers.DictField(child=serializers.CharField(), help_text="The ruleset's own words.")
    particulars = serializers.DictField(
        child=serializers.CharField(), help_text="More of them, for the full sheet."
    )
    room = serializers.IntegerField(allow_null=True, help_text="Null also if the caller does not know it.")
    scene = serializers.IntegerField(allow_null=True)


class NewCharacter(Body):
    name = serializers.CharField()
    stats = serializers.DictField(child=serializers.IntegerField(), required=False)
    sheet = serializers.DictField(required=False, help_text="What the ruleset asks of a new character.")
    items = serializers.ListField(child=serializers.CharField(), required=False)
    npc = serializers.BooleanField(default=False)
    hidden = serializers.BooleanField(default=False, help_text="An NPC that only the GM knows of.")


def shown_character(character: game.Character, state: game.State, roster: Roster) -> dict[str, Any]:
    sheet = sheet_of(state, character)
    return {
        "id": character.id,
        "name": character.name,
        "player": roster.name_of(character.member) or None,
        "npc": character.is_npc,
        "retired": character.retired,
        "unclaimed": character.unclaimed,
        "stats": character.stats,
        "meters": {each.name: {"value": each.value, "maximum": each.maximum} for each in sheet.meters},
        "conditions": [
            {"name": each.name, "rounds": each.rounds, "modifier": each.modifier, "stops": each.stops}
            for each in character.conditions.values()
        ],
        "traits": [asdict(each) for each in character.traits.values()],
        "items": character.items,
        "money": character.money,
        "details": character.details,
        "figures": dict(sheet.figures),
        "stance": dict(sheet.stance),
        "particulars": dict(sheet.particulars),
        "room": sheet.room.id if sheet.room else None,
        "scene": sheet.scene.id if sheet.scene else None,
    }


class InLine(Notice):
    application = serializers.IntegerField()


class SeatEndpoint(Endpoint):
    def answer(self, asked: Asked, status: int) -> Response:
        if asked.character is None:
            return Response({"application": asked.application, "notice": asked.notice}, 202)
        state = self.reader.state
        return Response(shown_character(state.characters[asked.character], state, self.reader.roster), status)


class Characters(SeatEndpoint):
    @extend_schema(operation_id="campaigns_characters_list", responses=list_of(Character))
    def get(self, request: Request, campaign_id: int) -> Response:
        state = self.reader.state
        results = [shown_character(each, state, self.reader.roster) for each in state.characters.values()]
        return Response({"results": results, "next": None})

    @extend_schema(request=NewCharacter, responses={201: Character, 202: InLine})
    @idempotent
    def post(self, request: Request, campaign_id: int) -> Response:
        """Takes a seat. Where the GM must approve it, or every seat is taken, it gets in line for one."""
        return self.answer(characters.add_character(self.user, campaign_id, **self.body(NewCharacter)), 201)


class OneCharacter(Endpoint):
    @extend_schema(responses=Character)
    def get(self, request: Request, campaign_id: int, character_id: int) -> Response:
        character = seen_character(self.reader, character_id)
        return Response(shown_character(character, self.reader.state, self.reader.roster))

    @extend_schema(responses={204: None})
    def delete(self, request: Request, campaign_id: int, character_id: int) -> Response:
        """Retires the character."""
        characters.retire_character(self.user, campaign_id, character_id)
        return Response(status=204)


class Pass(Endpoint):
    @extend_schema(request=None, responses=Notice)
    @idempotent
    def post(self, request: Request, campaign_id: int, character_id: int) -> Response:
        return Response({"notice": characters.pass_turn(self.user, campaign_id, character_id)})


class CurrentAction(Endpoint):
    @extend_schema(responses={200: Notice})
    def delete(self, request: Request, campaign_id: int, character_id: int) -> Response:
        """Withdraws the action or pass, and leaves its post."""
        return Response({"notice": characters.withdraw_action(self.user, campaign_id, character_id)})
