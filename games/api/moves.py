"""The moves that a character can make now, with their odds."""

from rest_framework import serializers

from engine.moves.arguments import rule_named
from engine.reading.composer import Offer, available_moves, move_schema
from engine.reading.moves import move_text
from games.api.endpoint import Endpoint, operation
from games.api.posts import Source
from games.api.shapes import Body, Page, Shape, Shown, Values, list_of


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


class Moves(Endpoint):
    @operation(answer=list_of(Move))
    def get(self, campaign_id: int, character_id: int) -> Page:
        offers = available_moves(self.reader.state, self.reader.member, character_id)
        return Page(self._shown(offer) for offer in offers)

    @operation(body=ChosenMove, answer=Source, writes=False)
    def post(self, campaign_id: int, character_id: int) -> Values:
        """Gives the text to put in an [action]. It stores nothing."""
        return {"text": move_text(self.reader.state, **self.body)}

    def _shown(self, offer: Offer) -> Shown:
        choices = {
            field.parameter.name: [Shown(each, name=each.label) for each in field.choices]
            for field in offer.fields
        }
        return Shown(offer, schema=move_schema(rule_named(self.reader.state, offer.name)), choices=choices)
