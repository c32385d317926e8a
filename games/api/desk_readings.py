"""The readings at the desk: seeing them, accepting them and taking that back."""

from rest_framework import serializers

from accounts.rate_limits import check_rate
from engine.world.limits import at_most
from games import limits, markup
from games.api.endpoint import Endpoint, operation
from games.api.moves import OfferedMove
from games.api.shapes import Body, Page, Shape, Shown, Values, list_of
from games.api.single_actions import Words
from games.reads.desk import DeskView
from games.reads.desk_offers import DeskChoice, DeskOffer, offers_for
from games.writes import accepting
from games.writes.desk import require_in_play


class OfferedMoves(Shape):
    character = serializers.IntegerField()
    readings = OfferedMove(many=True, help_text="Best first. Empty if no move fits.")
    sure = serializers.BooleanField(help_text="Whether the desk accepts the first with the other sure ones.")
    cannot = serializers.CharField(allow_blank=True, help_text="Why the likeliest move cannot be made.")


class OpenRow(OfferedMoves):
    key = serializers.CharField(help_text="Names these very words.")
    text = serializers.CharField()
    post = serializers.IntegerField(allow_null=True, help_text="A missing player's post that has no action.")


class AcceptedRow(Shape):
    struct = DeskChoice
    only = ["character", "key"]


class DeskReadings(Shape):
    open = OpenRow(many=True)
    accepted = AcceptedRow(many=True)
    unread = serializers.ListField(
        child=serializers.IntegerField(),
        help_text="The characters whose words there was no time to read. Ask again for their readings.",
    )


class ChosenReading(Body):
    struct = DeskChoice
    help_texts = {"action": "A typed move. Without one, a post is taken as free text."}


class ChosenReadings(Body):
    rows = serializers.ListField(child=ChosenReading(), max_length=1000)


class Settled(Shape):
    struct = accepting.Outcome
    help_texts = {
        "keys": "By character id: the new key of each action that changed.",
        "refusals": "By character id: why each of the others did not.",
    }


def _shown(offer: DeskOffer, **values: object) -> Shown:
    readings = [reading for _, reading in offer.moves]
    return Shown(offer, character=offer.character.id, readings=readings, cannot=offer.found.cannot, **values)


class TurnReadings(Endpoint):
    @operation(answer=DeskReadings)
    def get(self, campaign_id: int, turn: int) -> Values:
        """For the GM: the readings of each free-text action, and of each missing player's post."""
        offers = offers_for(self.reader)
        view = DeskView(self.reader, offers)
        require_in_play(self.reader.state.turn.number, turn)
        rows = [*view.waiting_in_free_play, *view.rows]
        return {
            "open": [
                _shown(
                    offer, sure=row.is_sure, text=row.text or offer.words, post=offer.post and offer.post.seq
                )
                for row in rows
                if (offer := row.offer)
            ],
            "accepted": [row.accepted.choice for row in rows if row.accepted],
            "unread": [row.character.id for row in rows if row.character.id in offers.readings.unread],
        }


class AcceptReadings(Endpoint):
    @operation(body=ChosenReadings, answer=Settled)
    def post(self, campaign_id: int, turn: int) -> accepting.Outcome:
        """Gives each row its move. One whose words have changed is refused, and holds up no other."""
        return accepting.accept(
            self.user, campaign_id, turn, [DeskChoice(**each) for each in self.body["rows"]]
        )


class UndoReadings(Endpoint):
    @operation(body=ChosenReadings, answer=Settled)
    def post(self, campaign_id: int, turn: int) -> accepting.Outcome:
        """Makes each accepted row free text again, or only a post again."""
        return accepting.undo(
            self.user, campaign_id, turn, [DeskChoice(**each) for each in self.body["rows"]]
        )


class NpcReadings(Endpoint):
    @operation(body=Words, answer=list_of(OfferedMoves), writes=False)
    def post(self, campaign_id: int) -> Page:
        """For the GM: what each NPC does in some prose. It changes nothing: `npc-action/` gives a move."""
        check_rate(self.user, "preview")
        offers, text = offers_for(self.reader), markup.tidy(self.body["text"])
        at_most(len(text), limits.ACTION_CHARACTERS, "characters about the NPCs")
        return Page([_shown(each, sure=each.is_sure) for each in offers.of_npcs(text)])
