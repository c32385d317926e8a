"""A post's text as it was typed: for its history, for editing and for quoting."""

from dataclasses import dataclass
from datetime import datetime

from django.http import Http404
from django.utils.safestring import SafeString

from engine.audience import Viewer
from engine.events.forum import MAIN_TEXT
from engine.refusal import Refusal
from games import markup
from games.reads.posts import SeenPost
from games.rendering.chips import roll_in_words
from games.rendering.pieces import html_for
from games.rendering.prose import read_revision, render_revision, rolls_by_tag
from games.store.entries import entries_of_post
from games.store.post_record import PostRecord
from games.store.roster import Roster


@dataclass
class SeenRevision:
    number: int
    section: int
    at: datetime
    html: SafeString


def _record(campaign_id: int, seq: int) -> PostRecord:
    return PostRecord(campaign_id, entries_of_post(campaign_id, seq))


def revisions_for(viewer: Viewer, campaign_id: int, seq: int, roster: Roster) -> list[SeenRevision]:
    record = _record(campaign_id, seq)
    return [
        SeenRevision(
            each.number, each.section, each.at, html_for(viewer, render_revision(record, each, roster))
        )
        for each in record.revisions
        if viewer.sees(each.audiences[0])
    ]


def history(post: SeenPost) -> list[SeenRevision]:
    """Withdrawn text stays readable to its author and the GM alone."""
    reader = post.reader
    if not (post.is_shown or post.is_own or reader.viewer.is_gm):
        raise Http404("This post's text is no longer shown.")
    return revisions_for(reader.viewer, reader.campaign.pk, post.id, reader.roster)


def sources(post: SeenPost) -> dict[int, str]:
    """The text of each section, as much of it as the reader may see."""
    viewer, record = post.reader.viewer, _record(post.row.campaign_id, post.id)
    texts = {
        section: record.source(revision, viewer)
        for section, revision in record.current.items()
        if viewer.sees(revision.audiences[0])
    }
    return {MAIN_TEXT: ""} | texts


def quoted(post: SeenPost) -> str:
    """Secrets are left out and rolls become words. A whisper is quoted in a secret for the same people."""
    record = _record(post.row.campaign_id, post.id)
    bodies = []
    for revision in record.current.values():
        if revision.audiences[0] == record.audience:
            rolls = [
                ", ".join(roll_in_words(each.event.roll, record.label(each)) for each in tag)
                for tag in rolls_by_tag(record, revision, read_revision(record, revision))
            ]
            bodies.append(markup.quotable(record.source(revision), rolls))
    if not any(bodies):
        raise Refusal("That post has no text that can be quoted.")
    quote = markup.quote(post.speaker, "\n\n".join(filter(None, bodies)))
    if record.audience is None:
        return quote
    roster = post.reader.roster
    names = ", ".join(roster.name_of(each) for each in record.audience if roster.has_account(each))
    return f"[private={names}]{quote}[/private]" if names else f"[private]{quote}[/private]"
