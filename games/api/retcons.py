"""Going back to an earlier turn, offering undone actions again, and lifting the veil."""

from rest_framework import serializers

from games.api.endpoint import PAGE_SIZE, Endpoint, operation
from games.api.shapes import After, Body, Notice, Page, Shape, Shown, Text, Values, list_of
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


def _shown(found: SeenRetcon) -> Shown:
    undone = [{"turn": turn, "post": post} for turn, post in found.undone]
    return Shown(found.row, id=found.row.post, html=found.post.html, undone=undone)


class Retcons(Endpoint):
    @operation(query=After, answer=list_of(Retcon))
    def get(self, campaign_id: int) -> Page:
        return self.paged([_shown(each) for each in retcons_of(self.reader, PAGE_SIZE + 1, **self.query)])

    @operation(body=NewRetcon, answer=Retcon, status=201)
    def post(self, campaign_id: int) -> Shown:
        """Goes back to the end of a turn, and opens the next with fresh seeds."""
        post = retcon.retcon(self.user, campaign_id, **self.body)
        return _shown(retcons_of(self.reader, 1, after=post - 1)[0])


class UndoneActions(Endpoint):
    @operation(answer=list_of(UndoneAction))
    def get(self, campaign_id: int) -> Page:
        """What the caller's characters did in the turn in play, before it was undone."""
        found = actions_to_offer(self.reader).items()
        return Page(Shown(each, character=key, post=each.action.post) for key, each in found)


class OfferAgain(Endpoint):
    @operation(answer=Notice)
    def post(self, campaign_id: int, character_id: int) -> Values:
        """Declares the character's undone action again."""
        return {"notice": retcon.offer_again(self.user, campaign_id, character_id)}


class TheVeil(Endpoint):
    @operation(answer=Veil)
    def get(self, campaign_id: int) -> Values:
        return {"lifted": self.reader.state.unveiled is not None}

    @operation(answer=Veil)
    def post(self, campaign_id: int) -> Values:
        """Lifts the veil on a finished campaign, for good."""
        lift_veil(self.user, campaign_id)
        return {"lifted": True}
