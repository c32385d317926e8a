"""Loads an archive as a new campaign, verifying as it goes. The chain carries on from where it was."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from django.db import InterfaceError, OperationalError, transaction
from django.utils import timezone
from msgspec.structs import asdict

from accounts.models import User
from engine.archive import records
from engine.archive.lines import BadArchive
from engine.archive.verifying import Checked, Verification
from engine.dice.faces import SCHEME, commitment
from engine.events import Event as GameEvent
from engine.events import Fact, log
from engine.events.campaign import MemberJoined
from engine.events.history import Retconned
from engine.events.origin import SeedsRenewed
from engine.events.turn import TurnPublished
from engine.names import tidy_name
from engine.packs.opening import open_pack
from engine.refusal import Refusal
from engine.world.audience import EVERYONE
from engine.world.state import State
from games.appending.inserting import insert_rows
from games.appending.log_rows import LogRows
from games.appending.projector import VERSION, Projector, rebuild
from games.archives import vetting
from games.archives.exporting import Progress
from games.archives.homes import find_home, keep_homes
from games.archives.secrecy_check import SecrecyCheck
from games.composing.composition import bare_action
from games.models import Campaign, Like, Picture, Schedule, StandingOrder, TalkPost, TurnSeeds
from games.store.logged_events import LoggedEvent
from games.store.packs import keep_pack
from games.store.roster import Roster
from games.writes.acting import writing
from games.writes.placeholders import seat_placeholders
from games.writes.schedule import Pace, keep_imported_pace

BATCH_EVENTS = 500
BATCH_CHARACTERS = 2_000_000


@transaction.atomic
def import_campaign(owner: User, file: IO[bytes], progress: Progress = lambda done, total: None) -> Campaign:
    """Imports an archive, with the owner as a new GM. If it raises `BadArchive`, nothing is stored."""
    verification = Verification(file)
    loading = _Loading(owner, verification)
    for checked in verification:
        with _errors_at_lines(checked.line, checked.line):
            loading.take(checked)
        progress(verification.events, verification.header.events)
    return Campaign.objects.get(pk=loading.campaign.pk)


@contextmanager
def _errors_at_lines(first: int, last: int) -> Iterator[None]:
    """Turns any error into a `BadArchive` at these lines: a forged archive can verify and be nonsense."""
    try:
        yield
    except (BadArchive, OperationalError, InterfaceError):
        raise
    except Refusal as refusal:
        raise BadArchive(last, str(refusal)) from None
    except Exception as error:
        what = "it" if first == last else f"it, or a line up to {last},"
        reason = f"{type(error).__name__}: {error}".partition("\n")[0][:200]
        raise BadArchive(first, f"{what} cannot be part of a campaign ({reason}).") from error


class _Loading:
    """Stores events as they were, and not through a `Writer`, which would stamp them and send notices."""

    def __init__(self, owner: User, verification: Verification) -> None:
        self.owner, self.now, self._verification = owner, timezone.now(), verification
        self.campaign = Campaign.objects.create(projection_version=VERSION)
        self._projector = Projector(self.campaign, State(), Roster(()))
        self._secrecy = SecrecyCheck()
        self._ruleset = ""
        self._names: dict[int, str] = {}
        self._is_seated = self._names_its_home = False
        self._rows = LogRows(self.campaign)
        self._seeds: dict[int, TurnSeeds] = {}
        self._first_line = self._last_line = self._characters = 0

    def take(self, checked: Checked) -> None:
        match record := checked.record:
            case records.Header():
                vetting.vet_header(record)
                keep_homes(self.campaign, record.homes)
                self._ruleset, self._names_its_home = record.ruleset, bool(record.homes)
            case records.MemberName():
                self._names[record.number] = tidy_name(record.name, limit=records.MAX_MEMBER_NAME)
            case records.Image():
                vetting.vet_picture(record.webp)
                Picture.objects.create(campaign=self.campaign, **asdict(record))
            case records.PackText():
                keep_pack(self.campaign.pk, open_pack(record.text, forgiving=True))
            case records.OpenEvent():
                assert checked.body
                self._event(checked.line, record, checked.body)
            case records.Deadlines():
                self._seat_owner()
                self._schedule(record)
            case records.Order():
                self._seat_owner()
                self._standing_order(record)
            case records.Talk():
                TalkPost.objects.get_or_create(campaign=self.campaign, post=record.post)
            case records.Likes():
                Like.objects.update_or_create(
                    campaign=self.campaign, post=record.post, user=None, defaults={"count": record.count}
                )
            case records.End():
                self._seat_owner()

    def _event(self, line: int, record: records.OpenEvent, body: log.Body[GameEvent]) -> None:
        campaign, waiting = self.campaign, self._rows.events
        if self._is_seated:
            raise Refusal("events come before the schedule and the standing orders.")
        vetting.vet_event(record, body, self._ruleset, self.now)
        self._secrecy.feed(record, body)
        if record.seq == 1:
            seat_placeholders(campaign, self._names)
            self._projector.roster = Roster.of(campaign.pk)
        # A post that is cut in two would be rendered twice.
        in_post = body.post is not None and bool(waiting) and body.post == waiting[-1].post
        is_full = self._characters > BATCH_CHARACTERS or (len(waiting) >= BATCH_EVENTS and not in_post)
        # A retcon reads the stored log.
        if is_full or isinstance(body.event, Retconned):
            self._save()
        self._first_line, self._last_line = self._first_line or line, line
        campaign.seq, campaign.head_hash = record.seq, bytes.fromhex(record.hash)
        campaign.skeleton_hash = self._verification.erasures.skeleton_hash
        self._projector.feed(LoggedEvent(record.seq, body))
        if isinstance(body.event, TurnPublished):
            vetting.vet_state(self._projector.state)
        first_inner = bytes.fromhex(record.inner) if record.inner else None
        self._rows.add_event(body, record.body, bytes.fromhex(record.salt), first_inner)
        self._characters += len(record.body)
        for words in record.prose:
            self._rows.add_prose(words.text, bytes.fromhex(words.salt), words.audience, words.post)
            self._characters += len(words.text)
        if record.public_seed and record.secret_seed:
            public, secret = bytes.fromhex(record.public_seed), bytes.fromhex(record.secret_seed)
            self._seeds[campaign.turn_seq] = TurnSeeds(
                campaign=campaign, turn_seq=campaign.turn_seq, public=public, secret=secret
            )

    def _save(self) -> None:
        with _errors_at_lines(self._first_line, self._last_line):
            insert_rows(TurnSeeds, self._seeds.values())
            self._projector.save(self._rows.save({}))
        self._seeds = {}
        self._first_line = self._characters = 0

    def _seat_owner(self) -> None:
        """Makes the owner a GM once the log is loaded, and gives the turn in play fresh seeds."""
        if self._is_seated:
            return
        self._is_seated = True
        vetting.vet_state(self._projector.state)
        if self._projector.state.turn.phase == "published":
            raise Refusal("the log ends with no turn in play.")
        self._save()
        if not self._names_its_home and find_home(self.campaign):
            rebuild(self.campaign)
        with writing(self.campaign.pk, even_archived=True) as writer:
            seeds = {"public": secrets.token_bytes(32), "secret": secrets.token_bytes(32)}
            TurnSeeds.objects.update_or_create(
                campaign=self.campaign, turn_seq=self.campaign.turn_seq, defaults=seeds
            )
            renewed = SeedsRenewed(commitment(seeds["public"]), commitment(seeds["secret"]), SCHEME)
            joined = MemberJoined(writer.roster.enrol(self.campaign.pk, self.owner), "gm")
            writer.append([Fact(renewed, EVERYONE), Fact(joined, EVERYONE)])

    def _schedule(self, record: records.Deadlines) -> None:
        if record.on_deadline not in Schedule.Then.values:
            raise Refusal(f"on_deadline must be one of: {', '.join(Schedule.Then.values)}.")
        keep_imported_pace(self.owner, self.campaign.pk, Pace(**asdict(record)))

    def _standing_order(self, order: records.Order) -> None:
        if order.character not in self._projector.state.characters:
            raise Refusal("its standing order is for a character that the campaign does not have.")
        text = bare_action(order.text, "A standing order")
        StandingOrder.objects.create(campaign=self.campaign, **asdict(order) | {"text": text})
