"""All that the log and the prose hold of one post, unfiltered."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from engine.events import Fact
from engine.events.forum import PostEdited, PostErased, PostRolled, PostWithdrawn, PostWritten, TextWritten
from engine.events.polls import PollClosed, PollVoted
from engine.events.turn import ActionDeclared, ActionQueued
from engine.world.audience import Audience, Viewer, covers
from engine.world.prose import Digest
from games.markup import Document
from games.models import Post, Prose
from games.store.logged_events import LoggedEvent, events_of_post

ERASED = "[erased]"
# Texts that have been parsed, by their source, whether bold text counted as the action, and their markup.
Documents = dict[tuple[str, bool, int], Document]


@dataclass(frozen=True)
class AtHand:
    """What the maker of some posts has already, so that rendering them need not parse or fetch it."""

    documents: Documents = field(default_factory=dict)
    prose: Mapping[Digest, Prose] = field(default_factory=dict)
    # The chain's hashes, by seq.
    hashes: Mapping[int, bytes] = field(default_factory=dict)


class ProseLookup:
    """Fetches prose by its digest, once each. Prose that has no row was erased."""

    def __init__(self, campaign_id: int, at_hand: Mapping[Digest, Prose] | None = None) -> None:
        self.campaign_id, self._at_hand = campaign_id, at_hand or {}
        self._rows: dict[Digest, Prose | None] = {}

    def fetch(self, digests: Iterable[Digest | None]) -> None:
        wanted = {digest for digest in digests if digest and digest not in self._rows}
        self._rows |= {digest: self._at_hand.get(digest) for digest in wanted}
        if missing := [digest for digest in wanted if digest not in self._at_hand]:
            found = Prose.objects.filter(campaign_id=self.campaign_id, digest__in=missing)
            self._rows |= {row.digest: row for row in found}

    def text(self, digest: Digest | None, erased: str = ERASED) -> str:
        if digest is None:
            return ""
        if digest not in self._rows:
            self.fetch([digest])
        row = self._rows[digest]
        return erased if row is None else row.text

    def post_of(self, digest: Digest) -> int | None:
        self.fetch([digest])
        row = self._rows[digest]
        return row.post if row else None

    def cited_posts(self, besides: int) -> list[int]:
        return sorted({row.post for row in self._rows.values() if row and row.post} - {besides})


@dataclass
class Revision:
    """One version of one section. Its first scope is the text outside every secret; the secrets follow."""

    section: int
    number: int
    at: datetime
    scopes: list[TextWritten] = field(default_factory=list)
    audiences: list[Audience] = field(default_factory=list)

    @property
    def digests(self) -> list[Digest]:
        """The digest of each part of its text."""
        return [part.prose for scope in self.scopes for part in scope.parts]


@dataclass(frozen=True)
class RollOnRecord:
    event: PostRolled
    audience: Audience
    in_edit: bool


class PostRecord:
    def __init__(self, campaign_id: int, entries: list[LoggedEvent], at_hand: AtHand | None = None) -> None:
        first, at_hand = entries[0], at_hand or AtHand()
        assert isinstance(first.body.event, PostWritten)
        self.campaign_id, self.seq = campaign_id, first.seq
        self.head, self.audience = first.body.event, first.body.audience
        self.standing = Post.Standing.SHOWN
        self.edits = 0
        self.rolls: dict[int, RollOnRecord] = {}
        # What was written with the post itself, which for a turn post is the turn's outcome.
        self.first_facts: list[Fact] = []
        self.events = [entry.body.event for entry in entries]
        self.prose = ProseLookup(campaign_id, at_hand.prose)
        self.documents = at_hand.documents
        # The words of each action that the post has declared or queued, oldest first.
        self.actions: list[Digest] = []
        self._revisions: dict[tuple[int, int], Revision] = {}
        for entry in entries:
            self._read(entry)

    @classmethod
    def load(cls, campaign_id: int, seq: int) -> "PostRecord":
        return cls(campaign_id, events_of_post(campaign_id, seq))

    def _read(self, entry: LoggedEvent) -> None:
        body = entry.body
        match body.event:
            case TextWritten() as scope:
                key = (scope.section, scope.revision)
                revision = self._revisions.setdefault(key, Revision(*key, body.at))
                revision.scopes.append(scope)
                revision.audiences.append(self._readers(revision, scope, body.audience))
                if self.head.is_hushed:
                    self.audience = revision.audiences[0]
            case ActionDeclared(action) | ActionQueued(_, action) if action and action.prose:
                self.actions.append(action.prose)
            case PostRolled() as rolled:
                self.rolls[rolled.number] = RollOnRecord(rolled, body.audience, self.edits > 0)
            case PostEdited():
                self.edits += 1
            case PostWithdrawn():
                self.standing = Post.Standing.WITHDRAWN
            case PostErased():
                self.standing = Post.Standing.ERASED
        if not (self.edits or isinstance(body.event, PollVoted | PollClosed)):
            self.first_facts.append(body.fact)

    def _readers(self, revision: Revision, scope: TextWritten, told: Audience) -> Audience:
        if scope.restates is None:
            return told
        *_, previous = (
            e for e in self._revisions.values() if e.section == scope.section and e is not revision
        )
        return previous.audiences[scope.restates]

    def hidden_rolls(self) -> list[RollOnRecord]:
        """Returns the rolls that an edit has moved into a part with fewer readers than they first had."""
        last_readers = {
            number: audience
            for revision in self.revisions
            for scope, audience in zip(revision.scopes, revision.audiences, strict=True)
            for tag in scope.rolls
            for number in tag
        }
        rolls = self.rolls.items()
        return [each for key, each in rolls if not covers(last_readers.get(key), each.audience)]

    @property
    def portrait(self) -> str:
        """The picture that was chosen for the post, for as long as its text is shown."""
        return (self.head.portrait or "") if self.standing == Post.Standing.SHOWN else ""

    @property
    def revisions(self) -> list[Revision]:
        return [] if self.standing == Post.Standing.ERASED else list(self._revisions.values())

    @cached_property
    def current(self) -> dict[int, Revision]:
        """The text on show, by section."""
        shown = self.standing == Post.Standing.SHOWN
        return {revision.section: revision for revision in self.revisions if shown}

    def writer_of(self, revision: Revision) -> int | None:
        writers = [self.head.author, *(each.by for each in self.events if isinstance(each, PostEdited))]
        return writers[min(revision.number, len(writers) - 1)]

    def parts(self, revision: Revision) -> list[tuple[int, str]]:
        """The text as typed, in runs that each have one scope."""
        scopes = enumerate(revision.scopes)
        parts = sorted((part.position, scope, part.prose) for scope, each in scopes for part in each.parts)
        self.prose.fetch(prose for _, _, prose in parts)
        return [(scope, self.prose.text(prose)) for _, scope, prose in parts]

    def source(self, revision: Revision, viewer: Viewer | None = None) -> str:
        """The text as typed, or as much of it as the viewer may see."""
        parts = self.parts(revision)
        return "".join(text for scope, text in parts if not viewer or viewer.sees(revision.audiences[scope]))

    def label(self, roll: RollOnRecord) -> str:
        return self.prose.text(roll.event.label, erased="")
