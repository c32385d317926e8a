"""What the GM does to one action outside a draft."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.endpoint import Body, Endpoint, Notice, Text, idempotent
from games.api.posts import Post, PostsEndpoint
from games.api.rulings import RulingField, on_current_action
from games.typed_rulings import TypedRuling
from games.writes import single_actions
from games.writes.posts import Posted


class Words(Body):
    text = Text()


class Now(Body):
    ruling = RulingField(default=TypedRuling)
    narration = Text(default="")


class NpcAction(Endpoint):
    @extend_schema(request=Words, responses=Notice)
    def put(self, request: Request, campaign_id: int, character_id: int) -> Response:
        """Gives an NPC its action for this turn, with no post."""
        text = self.body(Words)["text"]
        return Response({"notice": single_actions.give_action(self.user, campaign_id, character_id, text)})


class Question(Endpoint):
    @extend_schema(request=Words, responses=Notice)
    @idempotent
    def post(self, request: Request, campaign_id: int, character_id: int) -> Response:
        """Sends the action back with a question. The other actions stay locked."""
        text = self.body(Words)["text"]
        return Response({"notice": single_actions.send_back(self.user, campaign_id, character_id, text)})

    @extend_schema(responses={204: None})
    def delete(self, request: Request, campaign_id: int, character_id: int) -> Response:
        single_actions.take_question_back(self.user, campaign_id, character_id)
        return Response(status=204)


class ResolveNow(PostsEndpoint):
    @extend_schema(request=Now, responses={201: Post})
    @idempotent
    def post(self, request: Request, campaign_id: int, character_id: int) -> Response:
        """Resolves the action that waits in a free-play scene."""
        body = self.body(Now)
        ruling = on_current_action(self.reader.state, character_id, body["ruling"])
        post = single_actions.resolve_now(self.user, campaign_id, character_id, ruling, body["narration"])
        del self.reader
        return self.written(Posted(post), 201)
