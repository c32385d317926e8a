"""Moving a game in: pasted sheets and actions, and the links that claim characters."""

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.campaigns import Campaign, shown_campaign
from games.api.characters import Character, shown_character
from games.api.endpoint import Endpoint, Shape, idempotent, list_of
from games.api.single_actions import Words
from games.reads.claim_links import claim_link
from games.reads.reader import reader_of
from games.reads.sheets import seen_character
from games.writes import moving_in


class Entered(Shape):
    notices = serializers.ListField(child=serializers.CharField(allow_blank=True))


class Link(Shape):
    url = serializers.URLField(allow_null=True, help_text="Null unless the character is kept for its player.")


class PastedSheets(Endpoint):
    @extend_schema(request=Words, responses={201: list_of(Character)})
    @idempotent
    def post(self, request: Request, campaign_id: int) -> Response:
        """Adds characters from sheets as a forum has them. Each player's is kept for whoever has its link."""
        added = moving_in.add_sheets(self.user, campaign_id, self.body(Words)["text"])
        state, roster = self.reader.state, self.reader.roster
        results = [shown_character(state.characters[key], state, roster) for key in added]
        return Response({"results": results, "next": None}, 201)


class PastedActions(Endpoint):
    @extend_schema(request=Words, responses={201: Entered})
    @idempotent
    def post(self, request: Request, campaign_id: int) -> Response:
        """Enters a block of `Name: action` lines, all or none."""
        return Response(
            {"notices": moving_in.enter_actions(self.user, campaign_id, self.body(Words)["text"])}, 201
        )


class CharacterLink(Endpoint):
    @extend_schema(responses=Link)
    def get(self, request: Request, campaign_id: int, character_id: int) -> Response:
        link = claim_link(self.reader, seen_character(self.reader, character_id).id)
        return Response({"url": link and request.build_absolute_uri(link)})

    @extend_schema(request=None, responses=Link)
    @idempotent
    def post(self, request: Request, campaign_id: int, character_id: int) -> Response:
        """Keeps an unclaimed character for its player, under a new link."""
        moving_in.keep_seat(self.user, campaign_id, character_id, kept=True)
        return self.get(request, campaign_id, character_id)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, campaign_id: int, character_id: int) -> Response:
        """Lets any player claim the character."""
        moving_in.keep_seat(self.user, campaign_id, character_id, kept=False)
        return Response(status=204)


class ClaimByLink(Endpoint):
    @extend_schema(request=None, responses=Campaign)
    @idempotent
    def post(self, request: Request, code: str) -> Response:
        """`code` is the last part of the link."""
        claim = moving_in.claim_by_link(self.user, code)
        return Response(shown_campaign(request, reader_of(self.user, claim.campaign.pk)))


urlpatterns = [
    path("campaigns/<int:campaign_id>/pasted-sheets/", PastedSheets.as_view()),
    path("campaigns/<int:campaign_id>/pasted-actions/", PastedActions.as_view()),
    path("campaigns/<int:campaign_id>/characters/<int:character_id>/link/", CharacterLink.as_view()),
    path("claim/<str:code>/", ClaimByLink.as_view()),
]
