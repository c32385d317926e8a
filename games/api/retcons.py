"""Going back to an earlier turn, offering undone actions again, and lifting the veil."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.endpoint import PAGE_SIZE, After, Body, Endpoint, Notice, Shape, Text, idempotent, list_of
from games.reads.past.retcons import SeenRetcon, actions_to_offer, retcons_of
from games.writes import retcon
from games.writes.veil import lift_veil


class NewRetcon(Body):
    turn = serializers.IntegerField(
        min_value=0, max_value=2**31 - 1, help_text="The last turn that is to stand."
    )
    reason = Text()
    keep_actions = serializers.BooleanField(default=False, help_text="Put the next turn's actions back in.")


class UndoneTurnPost(Shape):
    turn = serializers.IntegerField()
    post = serializers.IntegerField()


class Retcon(Shape):
    id = serializers.IntegerField(help_text="Of the post that gives the reason.")
    turn = serializers.IntegerField(help_text="The last turn that stood.")
    turn_in_play = serializers.IntegerField()
    html = serializers.CharField()
    undone = UndoneTurnPost(many=True)


class UndoneAction(Shape):
    character = serializers.IntegerField()
    text = serializers.CharField()
    post = serializers.IntegerField(allow_null=True)


class Veil(Shape):
    lifted = serializers.BooleanField()


def _shown(found: SeenRetcon) -> dict[str, Any]:
    return {
        "id": found.row.post,
        "turn": found.row.turn,
        "turn_in_play": found.row.turn_in_play,
        "html": found.post.html,
        "undone": [{"turn": turn, "post": post} for turn, post in found.undone],
    }


class Retcons(Endpoint):
    @extend_schema(parameters=[After], responses=list_of(Retcon))
    def get(self, request: Request, campaign_id: int) -> Response:
        return self.listed(
            [_shown(each) for each in retcons_of(self.reader, PAGE_SIZE + 1, **self.query(After))]
        )

    @extend_schema(request=NewRetcon, responses={201: Retcon})
    @idempotent
    def post(self, request: Request, campaign_id: int) -> Response:
        """Goes back to the end of a turn, and opens the next with fresh seeds."""
        post = retcon.retcon(self.user, campaign_id, **self.body(NewRetcon))
        return Response(_shown(retcons_of(self.reader, 1, after=post - 1)[0]), 201)


class UndoneActions(Endpoint):
    @extend_schema(responses=list_of(UndoneAction))
    def get(self, request: Request, campaign_id: int) -> Response:
        """What the caller's characters did in the turn in play, before it was undone."""
        found = actions_to_offer(self.reader).items()
        results = [{"character": key, "text": each.text, "post": each.action.post} for key, each in found]
        return Response({"results": results, "next": None})


class OfferAgain(Endpoint):
    @extend_schema(request=None, responses=Notice)
    @idempotent
    def post(self, request: Request, campaign_id: int, character_id: int) -> Response:
        """Declares the character's undone action again."""
        return Response({"notice": retcon.offer_again(self.user, campaign_id, character_id)})


class TheVeil(Endpoint):
    @extend_schema(responses=Veil)
    def get(self, request: Request, campaign_id: int) -> Response:
        return Response({"lifted": self.reader.state.unveiled is not None})

    @extend_schema(request=None, responses=Veil)
    @idempotent
    def post(self, request: Request, campaign_id: int) -> Response:
        """Lifts the veil on a finished campaign, for good."""
        lift_veil(self.user, campaign_id)
        return Response({"lifted": True})
