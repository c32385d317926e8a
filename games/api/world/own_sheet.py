"""Claiming a character, editing its sheet, giving from it and choosing on it, and its standing reactions."""

from rest_framework import serializers
from rest_framework.response import Response

from engine.sheet import SheetChoice
from games.api.characters import Character, CharacterEndpoint, InLine
from games.api.endpoint import Endpoint, operation
from games.api.shapes import Body, Page, Shape, Values
from games.api.world.shapes import Happened
from games.reads import sheets
from games.reads.seating.line import WantedCharacter
from games.writes import own_sheet
from games.writes.announcing import Announcement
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
    struct = SheetChoice
    help_texts = {"options": "With what each does.", "is_due": "It is a reward that waits to be taken."}


class OpenChoices(Shape):
    results = OpenChoice(many=True)
    next = serializers.URLField(allow_null=True)


class ClaimCharacter(CharacterEndpoint):
    @operation(responses={200: Character, 202: InLine})
    def post(self, campaign_id: int, character_id: int) -> Response:
        """Takes a seat with a character that the GM prepared."""
        asked = ask_for_seat(self.user, campaign_id, WantedCharacter(claims=character_id))
        return self.seated_or_in_line(asked, 200)


class Give(Endpoint):
    @operation(body=Gift, answer=Happened)
    def post(self, campaign_id: int, character_id: int) -> Announcement:
        return own_sheet.give(self.user, campaign_id, character_id, **self.body)


class Edits(Endpoint):
    @operation(body=SheetEdit, answer=Happened)
    def post(self, campaign_id: int, character_id: int) -> Announcement:
        """Changes what the GM lets players change on their own sheets. The game thread is told."""
        return own_sheet.edit(self.user, campaign_id, character_id, **self.body)


class SheetChoices(Endpoint):
    @operation(answer=OpenChoices)
    def get(self, campaign_id: int, character_id: int) -> Page:
        """What the character's player may pick without spending a turn, such as a reward or what to equip."""
        return Page(sheets.open_choices(self.reader, sheets.seen_character(self.reader, character_id)))

    @operation(body=Pick, answer=Happened)
    def post(self, campaign_id: int, character_id: int) -> Announcement:
        return own_sheet.choose(self.user, campaign_id, character_id, **self.body)


class StandingReactions(Endpoint):
    @operation(answer=Reactions)
    def get(self, campaign_id: int, character_id: int) -> Values:
        return self._reactions(character_id)

    @operation(body=ReactionsChange, answer=Reactions)
    def patch(self, campaign_id: int, character_id: int) -> Values:
        own_sheet.set_reactions(self.user, campaign_id, character_id, **self.body)
        return self._reactions(character_id)

    def _reactions(self, character_id: int) -> Values:
        character = sheets.seen_character(self.reader, character_id)
        return {
            "choices": sheets.standing_choices(self.reader, character),
            "offered": {each.name: each.choices for each in self.reader.ruleset.reactions},
            "text": sheets.own_reaction(self.reader, character),
        }
