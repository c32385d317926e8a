"""Moving a game in: pasted sheets and actions, and the links that claim characters."""

from django.urls import path
from rest_framework import serializers

from games.api.campaigns import Campaign, CampaignEndpoint
from games.api.characters import Character, CharacterEndpoint
from games.api.endpoint import Endpoint, operation
from games.api.shapes import Page, Shape, Shown, Values, list_of
from games.api.single_actions import Words
from games.reads.claim_links import claim_link
from games.reads.sheets import seen_character
from games.writes import moving_in


class Entered(Shape):
    notices = serializers.ListField(child=serializers.CharField(allow_blank=True))


class Link(Shape):
    url = serializers.URLField(allow_null=True, help_text="Null unless the character is kept for its player.")


class PastedSheets(CharacterEndpoint):
    @operation(body=Words, answer=list_of(Character), status=201)
    def post(self, campaign_id: int) -> Page:
        """Adds characters from sheets as a forum has them. Each player's is kept for whoever has its link."""
        added = moving_in.add_sheets(self.user, campaign_id, self.body["text"])
        return Page(self.shown_character(key) for key in added)


class PastedActions(Endpoint):
    @operation(body=Words, answer=Entered, status=201)
    def post(self, campaign_id: int) -> Values:
        """Enters a block of `Name: action` lines, all or none."""
        return {"notices": moving_in.enter_actions(self.user, campaign_id, self.body["text"])}


class CharacterLink(Endpoint):
    @operation(answer=Link)
    def get(self, campaign_id: int, character_id: int) -> Values:
        return self._link(character_id)

    @operation(answer=Link)
    def post(self, campaign_id: int, character_id: int) -> Values:
        """Keeps an unclaimed character for its player, under a new link."""
        moving_in.keep_seat(self.user, campaign_id, character_id, kept=True)
        return self._link(character_id)

    @operation()
    def delete(self, campaign_id: int, character_id: int) -> None:
        """Lets any player claim the character."""
        moving_in.keep_seat(self.user, campaign_id, character_id, kept=False)

    def _link(self, character_id: int) -> Values:
        link = claim_link(self.reader, seen_character(self.reader, character_id).id)
        return {"url": link and self.request.build_absolute_uri(link)}


class ClaimByLink(CampaignEndpoint):
    @operation(answer=Campaign)
    def post(self, code: str) -> Shown:
        """`code` is the last part of the link."""
        return self.shown_campaign(moving_in.claim_by_link(self.user, code).campaign.pk)


urlpatterns = [
    path("campaigns/<int:campaign_id>/pasted-sheets/", PastedSheets.as_view()),
    path("campaigns/<int:campaign_id>/pasted-actions/", PastedActions.as_view()),
    path("campaigns/<int:campaign_id>/characters/<int:character_id>/link/", CharacterLink.as_view()),
    path("claim/<str:code>/", ClaimByLink.as_view()),
]
