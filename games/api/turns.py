"""Resolving a turn."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from engine.events.forum import MAIN_TEXT
from games.api.endpoint import Body, Endpoint, Shape, Text, idempotent
from games.writes import desk


class Narration(Body):
    narration = Text(required=False)
    narrations = serializers.DictField(
        child=Text(), required=False, help_text="Of each action, by character id."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        by_character = attrs.pop("narrations", {})
        sections = {
            serializers.IntegerField().run_validation(key): text for key, text in by_character.items()
        }
        if "narration" in attrs:
            sections[MAIN_TEXT] = attrs["narration"]
        return attrs | {"narration": sections}


class Resolve(Narration):
    publish = serializers.BooleanField(default=False, help_text="Without it, a draft.")
    draft = serializers.CharField(required=False, help_text="A draft's key: publish that draft, or nothing.")
    take_over = serializers.BooleanField(default=False, help_text="For the GM: take another member's claim.")


class Accepted(Shape):
    turn = serializers.IntegerField()


class ResolveTurn(Endpoint):
    @extend_schema(request=Resolve, responses={202: Accepted})
    @idempotent
    def post(self, request: Request, campaign_id: int, turn: int) -> Response:
        """Closes and claims the turn, and hands it to a worker. Repeating it is harmless."""
        desk.resolve_turn(self.user, campaign_id, turn, **self.body(Resolve))
        return Response({"turn": turn}, 202)


class Claim(Endpoint):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, campaign_id: int, turn: int) -> Response:
        """Leaves the closed turn for someone else to post."""
        desk.release_claim(self.user, campaign_id, turn)
        return Response(status=204)
