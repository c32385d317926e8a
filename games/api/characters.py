"""Characters, and what they do apart from posting."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from engine import state as game
from games.api.endpoint import Body, Endpoint, Notice, Shape, idempotent, list_of
from games.store.roster import Roster
from games.writes import characters


class Character(Shape):
    id = serializers.IntegerField()
    name = serializers.CharField()
    player = serializers.CharField(allow_null=True)
    npc = serializers.BooleanField()
    retired = serializers.BooleanField()
    stats = serializers.DictField(child=serializers.IntegerField())


class NewCharacter(Body):
    name = serializers.CharField()
    stats = serializers.DictField(child=serializers.IntegerField(), required=False)
    sheet = serializers.DictField(required=False, help_text="What the ruleset asks of a new character.")
    items = serializers.ListField(child=serializers.CharField(), required=False)
    npc = serializers.BooleanField(default=False)
    hidden = serializers.BooleanField(default=False, help_text="An NPC that only the GM knows of.")


def shown_character(character: game.Character, roster: Roster) -> dict[str, Any]:
    return {
        "id": character.id,
        "name": character.name,
        "player": roster.name_of(character.member) or None,
        "npc": character.is_npc,
        "retired": character.retired,
        "stats": character.stats,
    }


class Characters(Endpoint):
    @extend_schema(responses=list_of(Character))
    def get(self, request: Request, campaign_id: int) -> Response:
        cast = self.reader.state.characters.values()
        return Response(
            {"results": [shown_character(each, self.reader.roster) for each in cast], "next": None}
        )

    @extend_schema(request=NewCharacter, responses={201: Character})
    @idempotent
    def post(self, request: Request, campaign_id: int) -> Response:
        """Takes a seat."""
        character = characters.add_character(self.user, campaign_id, **self.body(NewCharacter))
        return Response(shown_character(self.reader.state.characters[character], self.reader.roster), 201)


class OneCharacter(Endpoint):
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
    @extend_schema(responses=Notice)
    def delete(self, request: Request, campaign_id: int, character_id: int) -> Response:
        """Withdraws the action or pass, and leaves its post."""
        return Response({"notice": characters.withdraw_action(self.user, campaign_id, character_id)})
