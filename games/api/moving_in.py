"""Moving a game in: pasted sheets and actions, and the links that claim characters."""

from django.urls import path
from rest_framework import serializers
from rest_framework.response import Response

from engine.reading.pasted.lines import Aside
from games.api.campaigns import Campaign, CampaignEndpoint
from games.api.characters import Character, CharacterEndpoint
from games.api.endpoint import Endpoint, operation
from games.api.shapes import Shape, Shown, Values
from games.api.single_actions import Words
from games.reads.claim_links import claim_link
from games.reads.pasted import readers_of
from games.reads.reader import Reader
from games.reads.sheets import seen_character
from games.writes import moving_in


class Pasted(Words):
    dry_run = serializers.BooleanField(default=False, help_text="Answer with 200, and change nothing.")


class PostedPiece(Shape):
    character = serializers.IntegerField()
    name = serializers.CharField(help_text="The character's.")
    text = serializers.CharField()
    seen_by = serializers.ListField(
        child=serializers.CharField(), allow_null=True, help_text="Besides the GMs. Null is everyone."
    )


class SetAside(Shape):
    struct = Aside


class Read(Shape):
    pieces = PostedPiece(many=True, help_text="The text that is posted, cut where its readers change.")
    set_aside = SetAside(many=True, help_text="All that was pasted and is not used.")


class MovedIn(Read):
    results = Character(many=True)
    next = serializers.URLField(allow_null=True)


class Entered(Read):
    notices = serializers.ListField(child=serializers.CharField(allow_blank=True))
    to_check = SetAside(many=True, help_text="Actions that rest on a guess.")


class Link(Shape):
    url = serializers.URLField(allow_null=True, help_text="Null unless the character is kept for its player.")


def _shown(reader: Reader, pieces: list[moving_in.Piece]) -> list[Shown]:
    return [
        Shown(e, name=reader.state.characters[e.character].name, seen_by=readers_of(reader, e.audience))
        for e in pieces
    ]


class PastedSheets(CharacterEndpoint):
    @operation(body=Pasted, responses={200: MovedIn, 201: MovedIn})
    def post(self, campaign_id: int) -> Response:
        """Adds characters from sheets as a forum has them. Each player's is kept for whoever has its link."""
        with moving_in.dry_run(self.body["dry_run"]):
            moved = moving_in.add_sheets(self.user, campaign_id, self.body["text"])
            results = [self.shown_character(key) for key in moved.characters]
            answer = Shown(moved, results=results, next=None, pieces=_shown(self.reader, moved.pieces))
            return Response(MovedIn(answer).data, 200 if self.body["dry_run"] else 201)


class PastedActions(Endpoint):
    @operation(body=Pasted, responses={200: Entered, 201: Entered})
    def post(self, campaign_id: int) -> Response:
        """Enters the actions of a thread page, or of a block of `Name: action` lines, all or none."""
        parts = moving_in.read_actions(self.reader, self.body["text"])
        with moving_in.dry_run(self.body["dry_run"]):
            entered = moving_in.enter_actions(self.user, campaign_id, parts)
        answer = Shown(
            entered,
            pieces=_shown(self.reader, entered.pieces),
            set_aside=[Aside(e.line, e.text, e.note) for e in parts if e.character is None],
            to_check=[Aside(e.line, e.text, e.note) for e in parts if e.character is not None and e.note],
        )
        return Response(Entered(answer).data, 200 if self.body["dry_run"] else 201)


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
