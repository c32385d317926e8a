"""A post's text as it was typed: for its history, and for editing, quoting and copying."""

from dataclasses import dataclass
from datetime import datetime

from django.conf import settings
from django.http import Http404
from django.utils.safestring import SafeString

from engine.events.forum import MAIN_TEXT
from engine.names import name_key
from engine.play.report import report
from engine.play.story.passages import story
from engine.refusal import Refusal
from engine.world.audience import Viewer, members_in
from engine.world.thread import ThreadId
from engine.world.thread_access import spelt_out
from games import markup
from games.markup.exporting import exported
from games.models.snapshots import state_at
from games.reads.boards import signed_addresses
from games.reads.posts import SeenPost
from games.rendering.bbcode import turn_as_bbcode
from games.rendering.chips import roll_in_words
from games.rendering.moved_links import text_with_own_links
from games.rendering.pieces import html_for
from games.rendering.prose import read_revision, render_revision, rolls_by_tag
from games.store.phrases import phrasebook_at
from games.store.post_record import PostRecord, Revision
from games.store.roster import Roster
from games.store.versions import versions_for


@dataclass
class SeenRevision:
    number: int
    section: int
    at: datetime
    html: SafeString


def revisions_for(
    viewer: Viewer, campaign_id: int, seq: int, roster: Roster, *, with_withheld: bool = False
) -> list[SeenRevision]:
    """Returns a post's versions, numbered for the viewer so that no gap reveals a private edit."""
    record = PostRecord.load(campaign_id, seq)
    versions = versions_for(viewer, record, with_withheld=with_withheld)
    known = sorted({0, *(each.number for each in versions_for(viewer, record, with_withheld=True))})
    return [
        SeenRevision(
            known.index(each.number),
            each.section,
            each.at,
            html_for(viewer, render_revision(record, each, roster)),
        )
        for each in versions
    ]


def history(post: SeenPost) -> list[SeenRevision]:
    reader = post.reader
    if not post.has_history:
        raise Http404("This post's text is no longer shown.")
    return revisions_for(reader.viewer, reader.campaign.pk, post.id, reader.roster)


def sources(post: SeenPost) -> dict[int, str]:
    """The text of each section, as much of it as the reader may see."""
    viewer, record = post.reader.viewer, PostRecord.load(post.row.campaign_id, post.id)
    texts = {
        section: record.source(revision, viewer)
        for section, revision in record.current.items()
        if viewer.sees(revision.audiences[0])
    }
    return {MAIN_TEXT: ""} | texts


def markup_version(post: SeenPost) -> int:
    """The version of the markup that the post's main text is in."""
    revision = PostRecord.load(post.row.campaign_id, post.id).current.get(MAIN_TEXT)
    return min(revision.scopes[0].markup_version, markup.LATEST) if revision else markup.LATEST


def quoted(post: SeenPost, into: ThreadId | None = None) -> str:
    """Returns a post as a quote, without secrets and with rolls as words.

    A whisper stays private. So does a post of a narrow thread, unless the quote goes `into` that thread.
    """
    record = PostRecord.load(post.row.campaign_id, post.id)
    bodies = [
        markup.quotable(record.source(each), _rolls(record, each), version=each.scopes[0].markup_version)
        for each in record.current.values()
        if each.audiences[0] == record.audience
    ]
    if not any(bodies):
        raise Refusal("That post has no text that can be quoted.")
    text = text_with_own_links(record.campaign_id, record.seq, "\n\n".join(filter(None, bodies)))
    quote = markup.quote(post.speaker, text)
    audience = spelt_out(post.reader.state, record.audience)
    if audience is None or (into == post.row.thread and post.is_for_whole_thread):
        return quote
    roster = post.reader.roster
    gone = {roster.name_of(each) for each in members_in(audience) if not roster.has_account(each)}
    names = ", ".join(each for each in post.reader.names_in(audience) if each not in gone)
    return markup.private(quote, names)


def bbcode(post: SeenPost, member: str = "") -> str:
    """A turn post as the public saw it, or as one member did. Private parts of the narration are left out."""
    reader = post.reader
    if not post.row.is_turn:
        raise Http404("Only a turn post can be copied as BBCode.")
    numbers = {name_key(each.name): each.number for each in reader.roster.members.values()}
    number = numbers.get(name_key(member))
    if member and (number is None or not (reader.viewer.is_gm or number == reader.member)):
        raise Http404("You can copy the public version or your own. The GM can copy any member's.")
    viewer, record = reader.state.reader(number), PostRecord.load(post.row.campaign_id, post.id)
    before = state_at(record.campaign_id, post.id - 1)
    told = report(before, record.first_facts, as_published=True)
    narration = {
        key: _exported(record, each) for key, each in record.current.items() if viewer.sees(each.audiences[0])
    }
    tale = story(before, told, record.prose.text, phrasebook_at(record.campaign_id, before))
    maps = signed_addresses(record.campaign_id, post.id, told.after, viewer)
    text = turn_as_bbcode(post.row.turn, told, tale, narration, record.prose, reader.roster, viewer)
    return "\n\n".join([text, *(f"[img]{each}[/img]" for each in maps)])


def _exported(record: PostRecord, revision: Revision) -> str:
    version = revision.scopes[0].markup_version
    return exported(record.source(revision), _rolls(record, revision), settings.SITE_URL, version)


def _rolls(record: PostRecord, revision: Revision) -> list[str]:
    return [
        ", ".join(roll_in_words(each.event.roll, record.label(each)) for each in tag)
        for tag in rolls_by_tag(record, revision, read_revision(record, revision))
    ]
