"""The events and prose that a write or an import has yet to store."""

from msgspec import Struct

from engine import events
from engine.events import log
from engine.world.audience import Audience
from engine.world.prose import Digest
from games.appending.inserting import insert_rows
from games.models import Campaign, Event, Prose
from games.models.audience import column
from games.store.post_record import AtHand, Documents


class EventRow(Struct, gc=False):
    """The columns of an `Event`. A turn has a hundred, and a model takes twenty times as long to make."""

    campaign_id: int
    seq: int
    type: str
    turn_seq: int
    post: int | None
    audience: Audience
    body: str
    salt: bytes
    hash: bytes
    first_inner: bytes | None


class LogRows:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self.events: list[EventRow] = []
        self._prose: dict[Digest, Prose] = {}

    def add_event(
        self, body: log.Body[events.Event], text: str, salt: bytes, first_inner: bytes | None = None
    ) -> None:
        """Adds the event that the campaign has just moved on to."""
        campaign = self._campaign
        self.events.append(
            EventRow(
                campaign_id=campaign.pk,
                seq=campaign.seq,
                type=log.name_and_version(body.event)[0],
                turn_seq=campaign.turn_seq,
                post=body.post,
                audience=body.audience,
                body=text,
                salt=salt,
                hash=bytes(campaign.head_hash),
                first_inner=first_inner,
            )
        )

    def add_prose(self, text: str, salt: bytes, audience: Audience, post: int | None) -> Digest:
        digest = log.prose_digest(salt, text)
        if digest not in self._prose:
            self._prose[digest] = Prose(
                campaign_id=self._campaign.pk,
                digest=digest,
                post=post,
                audience=column(audience),
                salt=salt,
                text=text,
            )
        return digest

    def save(self, documents: Documents) -> AtHand:
        """Stores the rows, and returns what rendering their posts would otherwise read back."""
        # In an archive, prose comes again with each event that names it.
        insert_rows(Prose, self._prose.values(), skips_repeats=True)
        insert_rows(Event, self.events)
        at_hand = AtHand(documents, self._prose, {each.seq: each.hash for each in self.events})
        self.events, self._prose = [], {}
        return at_hand
