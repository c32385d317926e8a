"""Appends to one campaign's log. Its row stays locked from the first decision to the commit."""

import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property

from django.db import transaction
from django.db.models import Exists
from django.http import Http404
from django.utils import timezone

from engine.commands.command import Command, decide
from engine.commands.turn import OpenTurn
from engine.events import Fact, log, skeleton
from engine.packs.adopting import open_pack_of
from engine.play.splitting import Splitter
from engine.turn.seeds import Seeds
from engine.world.audience import Audience
from engine.world.own_rules import PackTaken
from engine.world.prose import Digest
from engine.world.state import State
from games.appending.log_rows import LogRows
from games.appending.post_notifier import PostNotifier
from games.appending.projector import VERSION, Projector, rebuild
from games.broker.hints import hint_after_commit
from games.composing.addressees import Addressees
from games.models import Campaign, Follow, Schedule, TurnSeeds
from games.models.pacing import schedule_of
from games.reads.reader import NO_CAMPAIGN
from games.store.drafts import current_seeds
from games.store.logged_events import LoggedEvent, skeleton_hash_of
from games.store.packs import keep_pack
from games.store.post_record import Documents
from games.store.roster import Roster


class Writer:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.now = timezone.now()
        self.roster = Roster.of(campaign.pk)
        # What this write has parsed, so that rendering and notices do not parse it again.
        self.documents: Documents = {}
        # For the quota: the bytes of its events, and of the words and packs that came with them.
        self.event_bytes = self.text_bytes = 0
        self._projector = Projector(campaign, campaign.state, self.roster)
        self._notifier = PostNotifier(self)
        self._rows = LogRows(campaign)

    @property
    def state(self) -> State:
        return self._projector.state

    @property
    def next_seq(self) -> int:
        return self.campaign.seq + 1

    @cached_property
    def seeds(self) -> Seeds:
        return current_seeds(self.campaign)

    @property
    def schedule(self) -> Schedule | None:
        return schedule_of(self.campaign)

    @property
    def has_followers(self) -> bool:
        """`lock` finds this out, so that a campaign which nobody follows costs no query for it."""
        return bool(getattr(self.campaign, "has_followers", True))

    def addressees(self, author: int | None) -> Addressees:
        return Addressees(self.state, self.roster, author)

    def new_salt(self) -> bytes:
        return secrets.token_bytes(log.SALT_BYTES)

    def do(self, command: Command, post: int | None = None) -> list[Fact]:
        facts = decide(self.state, command)
        self.append(facts, post)
        return facts

    def append(self, facts: Iterable[Fact], post: int | None = None) -> None:
        campaign, splitter = self.campaign, Splitter()
        for fact in (part for whole in facts for part in splitter.split(self.state, whole)):
            so_far = bytes(campaign.skeleton_hash) or skeleton_hash_of(campaign)
            carried = so_far.hex() if skeleton.carries_skeleton_hash(fact.event) else None
            text = log.encode(log.Body(self.now, fact.event, fact.audience, fact.cause, post, carried))
            # Read back, so that the state is exactly what a rebuild would fold. Whether a field is written
            # depends on whether its value is the very object that is its default.
            body, salt = log.read_body(text), self.new_salt()
            campaign.seq += 1
            campaign.head_hash = log.chain_hash(
                bytes(campaign.head_hash), campaign.seq, log.salted(salt, text)
            )
            campaign.skeleton_hash = skeleton.next_skeleton_hash(so_far, skeleton.skeleton_digest(salt, text))
            entry = LoggedEvent(campaign.seq, body)
            had = self.state.own.pack
            self._projector.feed(entry)
            self._keep_pack_unless(had)
            self._notifier.feed(entry)
            self._rows.add_event(body, text, salt)
            self.event_bytes += len(text.encode())

    def _keep_pack_unless(self, had: PackTaken | None) -> None:
        """Stores the text of a pack that the state has just come to name, by whatever event."""
        now = self.state.own.pack
        if now and (had is None or had.digest != now.digest) and (pack := open_pack_of(self.state)):
            self.text_bytes += keep_pack(self.campaign.pk, pack)

    def keep_prose(self, text: str, audience: Audience, post: int | None, salt: bytes = b"") -> Digest:
        self.text_bytes += len(text.encode())
        return self._rows.add_prose(text, salt or self.new_salt(), audience, post)

    def tell_nobody_of(self, post: int) -> None:
        """Raises no notice of a post just appended, for a caller that sends its own."""
        self._notifier.pass_over(post)

    def open_turn(self, number: int) -> None:
        self.seeds = seeds = Seeds(secrets.token_bytes(32), secrets.token_bytes(32))
        self.do(OpenTurn(number, seeds))
        TurnSeeds.objects.create(
            campaign=self.campaign, turn_seq=self.campaign.turn_seq, public=seeds.public, secret=seeds.secret
        )

    def save(self) -> None:
        if not self._rows.events:
            return
        audiences = {each.audience for each in self._rows.events}
        at_hand = self._rows.save(self.documents)
        self._projector.save(at_hand)
        self._notifier.save(at_hand)
        hint_after_commit(self.campaign.pk, "log", audiences)


def lock(campaign_id: int) -> Campaign:
    """Locks the campaign's row. Other transactions may still insert rows that refer to it."""
    rows = Campaign.objects.annotate(has_followers=Exists(Follow.objects.filter(campaign=campaign_id)))
    if campaign := rows.select_for_update(no_key=True).filter(pk=campaign_id).first():
        return campaign
    raise Http404(NO_CAMPAIGN)


@contextmanager
def appending(campaign_id: int) -> Iterator[Writer]:
    with transaction.atomic():
        campaign = lock(campaign_id)
        if campaign.projection_version != VERSION:
            rebuild(campaign)
        writer = Writer(campaign)
        yield writer
        writer.save()
