"""The moves that a character can make now, with their odds, and those that some prose might mean."""

from rest_framework import serializers

from engine.moves.arguments import rule_named
from engine.reading.composer import Offer, available_moves, move_schema
from engine.reading.move_writing import move_text
from games.api.endpoint import Endpoint, operation
from games.api.posts import Source
from games.api.shapes import Body, Page, Shape, Shown, Text, Values, list_of
from games.writes.preview import readings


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


class Prose(Body):
    text = Text()


class OfferedMove(Shape):
    action = serializers.CharField(allow_blank=True, help_text="The move, as it is typed.")
    words = serializers.CharField(allow_blank=True, help_text="The reading in plain English.")
    odds = serializers.FloatField(allow_null=True)
    warnings = serializers.ListField(child=serializers.CharField())


class ReadingDetails(OfferedMove):
    marks = serializers.ListField(
        child=serializers.ListField(child=serializers.IntegerField()),
        help_text="The start and end in the text of each run of words that it came from.",
    )


class ReadProse(Shape):
    readings = serializers.ListField(
        child=serializers.CharField(allow_blank=True),
        help_text="One to three typed moves, best first. An empty string is for the GM to judge.",
    )
    sure = serializers.BooleanField(help_text="The composer would select the first by itself.")
    cannot = serializers.CharField(allow_blank=True, help_text="Why the likeliest move cannot be made.")
    details = ReadingDetails(many=True, help_text="One for each reading.")


class Readings(Endpoint):
    @operation(body=Prose, answer=ReadProse, writes=False)
    def post(self, campaign_id: int, character_id: int) -> Shown:
        """What a post with this text might do. It stores nothing."""
        found = readings(self.user, self.reader, character_id, self.body["text"])
        return Shown(found, readings=[each.action for each in found.readings], details=found.readings)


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
