"""Claiming a character, editing its sheet, giving from it and choosing on it, and its standing reactions."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.characters import Character, InLine, SeatEndpoint
from games.api.endpoint import Body, Endpoint, Shape, idempotent
from games.api.world.told import Happened, happened
from games.pacing.waitlist import WantedCharacter
from games.reads import sheets
from games.writes import own_sheet
from games.writes.seats import ask_for_seat


class Gift(Body):
    to = serializers.IntegerField(help_text="A character in the same room and scene.")
    item = serializers.CharField(required=False, help_text="Without one, money is given.")
    count = serializers.IntegerField(default=1)


class SheetEdit(Body):
    numbers = serializers.DictField(
        child=serializers.IntegerField(), default=dict, help_text="New values of stats, meters and money."
    )
    items = serializers.DictField(child=serializers.IntegerField(), default=dict, help_text="New counts.")


class ReactionsChange(Body):
    choices = serializers.DictField(child=serializers.CharField(), default=dict)
    text = serializers.CharField(required=False, allow_blank=True)


class Reactions(Shape):
    choices = serializers.DictField(child=serializers.CharField(), help_text="By the ruleset's reactions.")
    offered = serializers.DictField(child=serializers.ListField(child=serializers.CharField()))
    text = serializers.CharField(allow_blank=True, help_text="Any other reaction, for its player and the GM.")


class Pick(Body):
    choice = serializers.CharField(help_text="The name of an open choice.")
    option = serializers.CharField()


class OpenChoice(Shape):
    name = serializers.CharField()
    title = serializers.CharField()
    help = serializers.CharField()
    options = serializers.DictField(
        child=serializers.CharField(allow_blank=True), help_text="With what each does."
    )
    is_due = serializers.BooleanField(help_text="It is a reward that waits to be taken.")


class OpenChoices(Shape):
    results = OpenChoice(many=True)
    next = serializers.URLField(allow_null=True)


class ClaimCharacter(SeatEndpoint):
    @extend_schema(request=None, responses={200: Character, 202: InLine})
    @idempotent
    def post(self, request: Request, campaign_id: int, character_id: int) -> Response:
        """Takes a seat with a character that the GM prepared."""
        return self.answer(ask_for_seat(self.user, campaign_id, WantedCharacter(claims=character_id)), 200)


class Give(Endpoint):
    @extend_schema(request=Gift, responses=Happened)
    @idempotent
    def post(self, request: Request, campaign_id: int, character_id: int) -> Response:
        return happened(own_sheet.give(self.user, campaign_id, character_id, **self.body(Gift)))


class Edits(Endpoint):
    @extend_schema(request=SheetEdit, responses=Happened)
    @idempotent
    def post(self, request: Request, campaign_id: int, character_id: int) -> Response:
        """Changes what the GM lets players change on their own sheets. The game thread is told."""
        return happened(own_sheet.edit(self.user, campaign_id, character_id, **self.body(SheetEdit)))


class SheetChoices(Endpoint):
    @extend_schema(responses=OpenChoices)
    def get(self, request: Request, campaign_id: int, character_id: int) -> Response:
        """What the character's player may pick without spending a turn, such as a reward or what to equip."""
        offered = sheets.open_choices(self.reader, sheets.seen_character(self.reader, character_id))
        return Response(OpenChoices({"results": offered, "next": None}).data)

    @extend_schema(request=Pick, responses=Happened)
    @idempotent
    def post(self, request: Request, campaign_id: int, character_id: int) -> Response:
        return happened(own_sheet.choose(self.user, campaign_id, character_id, **self.body(Pick)))


class StandingReactions(Endpoint):
    @extend_schema(responses=Reactions)
    def get(self, request: Request, campaign_id: int, character_id: int) -> Response:
        reader = self.reader
        character = sheets.seen_character(reader, character_id)
        return Response(
            {
                "choices": sheets.standing_choices(reader, character),
                "offered": {each.name: each.choices for each in reader.ruleset.reactions},
                "text": sheets.own_reaction(reader, character),
            }
        )

    @extend_schema(request=ReactionsChange, responses=Reactions)
    def patch(self, request: Request, campaign_id: int, character_id: int) -> Response:
        own_sheet.set_reactions(self.user, campaign_id, character_id, **self.body(ReactionsChange))
        return self.get(request, campaign_id, character_id)
