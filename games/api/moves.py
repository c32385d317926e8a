"""The moves that a character can make now, with their odds."""

from fractions import Fraction
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from engine.moves.arguments import rule_named
from engine.moves.composer import Offer, available_moves, move_schema
from engine.moves.typed import move_text
from games.api.endpoint import Body, Endpoint, Shape, list_of
from games.api.posts import Source


class MoveChoice(Shape):
    value = serializers.JSONField()
    name = serializers.CharField()
    odds = serializers.FloatField(allow_null=True)
    warnings = serializers.ListField(child=serializers.CharField())


class Move(Shape):
    name = serializers.CharField()
    odds = serializers.FloatField(allow_null=True)
    schema = serializers.DictField(help_text="The JSON schema of its arguments.")
    choices = serializers.DictField(
        child=MoveChoice(many=True), help_text="Those that would be accepted now."
    )


class ChosenMove(Body):
    name = serializers.CharField()
    arguments = serializers.DictField(default=dict)


def _odds(odds: Fraction | None) -> float | None:
    return None if odds is None else float(odds)


class Moves(Endpoint):
    @extend_schema(responses=list_of(Move))
    def get(self, request: Request, campaign_id: int, character_id: int) -> Response:
        offers = available_moves(self.reader.state, self.reader.member, character_id)
        return Response({"results": [self._shown(offer) for offer in offers], "next": None})

    @extend_schema(request=ChosenMove, responses=Source)
    def post(self, request: Request, campaign_id: int, character_id: int) -> Response:
        """Gives the text to put in an [action]. It stores nothing."""
        return Response({"text": move_text(self.reader.state, **self.body(ChosenMove))})

    def _shown(self, offer: Offer) -> dict[str, Any]:
        choices = {
            field.parameter.name: [
                {"value": each.value, "name": each.label, "odds": _odds(each.odds), "warnings": each.warnings}
                for each in field.choices
            ]
            for field in offer.fields
        }
        schema = move_schema(rule_named(self.reader.state, offer.name))
        return {"name": offer.name, "odds": _odds(offer.odds), "schema": schema, "choices": choices}
