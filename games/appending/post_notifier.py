"""Watches an append for what people should hear of: a turn, a whisper, a mention or a followed post."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from engine.events.forum import PostEdited, PostErased, PostWritten, TextWritten
from engine.events.turn import ActionTaken
from engine.events.wiki import PAGE_THREAD
from engine.names import name_key
from engine.world.audience import EVERYONE, Audience, is_chosen, members_in, threads_in
from engine.world.state import State
from games.appending.followers import tell_followers
from games.appending.notices import correct_channel, raise_message, raise_notices
from games.models import ChannelMessage, Notice, SoloGame
from games.reads.reader import may_read
from games.rendering.prose import read_revision
from games.store.logged_events import LoggedEvent, events_of_post
from games.store.post_record import AtHand, PostRecord, Revision

if TYPE_CHECKING:
    from games.appending.writer import Writer


class PostNotifier:
    def __init__(self, writer: "Writer") -> None:
        self._writer = writer
        self._posts: dict[int, tuple[State, list[LoggedEvent]]] = {}

    def feed(self, entry: LoggedEvent) -> None:
        body = entry.body
        if body.post is None:
            return
        if isinstance(body.event, PostWritten | PostEdited):
            self._posts[body.post] = (self._writer.state, [])
        if isinstance(body.event, PostEdited | PostErased):
            # Now, since a turn post stops citing an erased post once it is projected again.
            correct_channel(self._writer, body.post)
        if body.post in self._posts:
            self._posts[body.post][1].append(entry)

    def pass_over(self, post: int) -> None:
        self._posts.pop(post, None)

    def save(self, at_hand: AtHand) -> None:
        """Raises the notices, once the events are stored."""
        campaign = self._writer.campaign.pk
        for post, (before, entries) in self._posts.items():
            match entries[0].body.event:
                case PostWritten():
                    self._tell_of_post(PostRecord(campaign, entries, at_hand), before)
                case PostEdited(by) if any(map(_may_address, entries)):
                    self._tell_of_edit(PostRecord(campaign, events_of_post(campaign, post), at_hand), by)
        self._posts = {}

    def _tell_of_post(self, record: PostRecord, before: State) -> None:
        state, head = self._writer.state, record.head
        whispered, mentioned = _addressed(state, record, record.revisions)
        if _is_whisper(record, before):
            whispered |= _listeners(state, record.audience, head.author)
        told = {head.author, *whispered, *mentioned}
        # Someone who plays alone is looking at the turn as it comes.
        if head.is_turn and not (
            head.author is None and SoloGame.objects.filter(pk=record.campaign_id).exists()
        ):
            self._tell(Notice.Kind.TURN, filter(state.has_joined, state.members), record, head.author)
            told.update(filter(state.has_joined, state.members))
            raise_message(self._writer, ChannelMessage.Kind.TURN, head.turn, post=record.seq)
        self._tell(Notice.Kind.WHISPER, whispered, record, head.author)
        self._tell(Notice.Kind.MENTION, mentioned - whispered, record, head.author)
        tell_followers(self._writer, record, told)

    def _tell_of_edit(self, record: PostRecord, editor: int) -> None:
        state = self._writer.state
        latest = [each for each in record.revisions if each.number == record.edits]
        earlier = [each for each in record.revisions if each.number < record.edits]
        whispered, mentioned = _addressed(state, record, latest)
        were_whispered, were_mentioned = _addressed(state, record, earlier)
        self._tell(Notice.Kind.WHISPER, whispered - were_whispered, record, editor)
        self._tell(
            Notice.Kind.MENTION, mentioned - were_mentioned - whispered - were_whispered, record, editor
        )

    def _tell(self, kind: Notice.Kind, members: Iterable[int], record: PostRecord, actor: int | None) -> None:
        # A page tells its new readers itself, and its text is written again each time that they change.
        if record.head.thread == PAGE_THREAD:
            return
        state = self._writer.state
        readers = (each for each in members if may_read(state, each) and each != actor)
        told = [each for each in readers if state.reader(each).sees(record.audience)]
        raise_notices(self._writer, kind, told, post=record.seq)


def _may_address(entry: LoggedEvent) -> bool:
    event = entry.body.event
    return isinstance(event, TextWritten) and (bool(event.mentions) or entry.body.audience is not EVERYONE)


def _addressed(state: State, record: PostRecord, revisions: list[Revision]) -> tuple[set[int], set[int]]:
    """Returns the members whom a private part names, and those mentioned where they can read it."""
    whispered = {member for each in revisions for member in _named_in_secrets(state, record, each)}
    mentioned = {
        member
        for each in revisions
        for scope, audience in zip(each.scopes, each.audiences, strict=True)
        for member in scope.mentions
        if member is not None and state.reader(member).sees(audience)
    }
    return whispered, mentioned


def _named_in_secrets(state: State, record: PostRecord, revision: Revision) -> Iterator[int]:
    if len(revision.scopes) == 1:
        return
    # The log cannot tell a part addressed to the GM from a hidden roll. Only the text can.
    for secret, audience in zip(read_revision(record, revision).secrets, revision.audiences[1:], strict=True):
        if secret.names:
            yield from _listeners(state, audience, record.head.author)
        if {"gm", "dm"} & set(map(name_key, secret.names)):
            yield from state.gms()


def _listeners(state: State, audience: Audience, author: int | None) -> set[int]:
    """Returns the members to notify of a whisper, or the GMs if it is for no other member."""
    return set(members_in(audience)) - {author} or set(state.gms())


def _is_whisper(record: PostRecord, before: State) -> bool:
    """Whether its writer addressed the whole post, and no thread, scene, speaker or outcome did."""
    head = record.head
    if (
        not is_chosen(record.audience)
        or threads_in(record.audience)
        or head.is_hushed
        or not record.revisions
    ):
        return False
    events = (fact.event for fact in record.first_facts)
    if any(isinstance(each, ActionTaken) and each.action.post != record.seq for each in events):
        return False
    in_sight = EVERYONE if head.character is None else before.characters[head.character].audience
    return in_sight is EVERYONE or members_in(in_sight) != members_in(record.audience)
