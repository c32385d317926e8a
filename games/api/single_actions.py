"""What the GM does to one action outside a draft."""

from games.api.endpoint import Endpoint, operation
from games.api.posts import Post, PostsEndpoint
from games.api.rulings import RulingField, on_current_action
from games.api.shapes import Body, Notice, Shown, Text, Values
from games.composing.typed_rulings import TypedRuling
from games.writes import single_actions
from games.writes.posts import Posted


class Words(Body):
    text = Text()


class Now(Body):
    ruling = RulingField(default=TypedRuling)
    narration = Text(default="")


class NpcAction(Endpoint):
    @operation(body=Words, answer=Notice)
    def put(self, campaign_id: int, character_id: int) -> Values:
        """Gives an NPC its action for this turn, with no post."""
        text = self.body["text"]
        return {"notice": single_actions.give_action(self.user, campaign_id, character_id, text)}


class Question(Endpoint):
    @operation(body=Words, answer=Notice)
    def post(self, campaign_id: int, character_id: int) -> Values:
        """Sends the action back with a question. The other actions stay locked."""
        text = self.body["text"]
        return {"notice": single_actions.send_back(self.user, campaign_id, character_id, text)}

    @operation()
    def delete(self, campaign_id: int, character_id: int) -> None:
        single_actions.take_question_back(self.user, campaign_id, character_id)


class ResolveNow(PostsEndpoint):
    @operation(body=Now, answer=Post, status=201)
    def post(self, campaign_id: int, character_id: int) -> Shown:
        """Resolves the action that waits in a free-play scene."""
        body = self.body
        ruling = on_current_action(self.reader.state, character_id, body["ruling"])
        post = single_actions.resolve_now(self.user, campaign_id, character_id, ruling, body["narration"])
        del self.reader
        return self.written(Posted(post))
