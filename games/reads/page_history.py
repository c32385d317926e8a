"""The versions of a page that a reader may open."""

from dataclasses import dataclass
from datetime import datetime

from django.utils.safestring import SafeString

from games.composing.unseen_parts import text_for
from games.fingerprints import fingerprint
from games.reads.reader import Reader
from games.reads.wiki import SeenPage
from games.rendering.pieces import html_for
from games.rendering.prose import render_revision
from games.store.post_record import PostRecord, Revision
from games.store.versions import first_readable, runs_of, who_sees_a_change
from games.store.wiki import posts_of_page


@dataclass
class PageVersion:
    """`number` counts only the versions that its reader may open, so that no gap shows a private edit."""

    reader: Reader
    number: int
    record: PostRecord
    revision: Revision

    @property
    def at(self) -> datetime:
        return self.revision.at

    @property
    def author(self) -> str:
        return self.reader.roster.name_of(self.record.writer_of(self.revision))

    @property
    def html(self) -> SafeString:
        pieces = render_revision(self.record, self.revision, self.reader.roster)
        return self.reader.name_links.add_to(html_for(self.reader.viewer, pieces), is_page=True)

    @property
    def text(self) -> str:
        return text_for(self.reader.state.reader(self.reader.member), runs_of(self.record, self.revision))

    @property
    def key(self) -> str:
        """Names its text. Its number changes if an earlier version is closed to the reader."""
        return fingerprint(self.text)


def versions_of(page: SeenPage) -> list[PageVersion]:
    """Oldest first. None is from before the reader was shown the page, or has words since made private."""
    reader, viewer = page.reader, page.reader.viewer
    records = [
        PostRecord.load(reader.campaign.pk, e) for e in posts_of_page(reader.campaign.pk, page.row.post)
    ]
    for record in records:
        record.prose.fetch(digest for revision in record.revisions for digest in revision.digests)
    written = [(record, e) for record in records if viewer.sees(record.audience) for e in record.revisions]
    texts = [runs_of(*each) for each in written]
    versions: list[PageVersion] = []
    for place in range(first_readable(viewer, texts), len(written)):
        record, revision = written[place]
        if versions:
            before, now = ([text for to, text in texts[e] if viewer.sees(to)] for e in (place - 1, place))
            changed_for = who_sees_a_change(texts[place - 1], texts[place], record.audience)
            if "".join(before) == "".join(now) or not viewer.sees(changed_for):
                continue
        versions.append(PageVersion(reader, len(versions) + 1, record, revision))
    return versions
