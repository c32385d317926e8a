"""Appends a page's text as posts. An audience is fixed once written, so new readers get a new post."""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.events import Fact
from engine.events.forum import MAIN_TEXT, PostWithdrawn, PostWritten
from engine.events.wiki import PAGE_THREAD, PageSet
from engine.world.audience import Audience
from games import limits
from games.appending.notices import raise_notices
from games.appending.writer import Writer
from games.composing.composition import Composition
from games.models import Notice
from games.store.post_record import PostRecord
from games.store.wiki import WikiPage, wiki_of
from games.writes.post_text import PostText
from games.writes.posts import write_edit


def heading_of(page: WikiPage) -> PageSet:
    return PageSet(page.id, page.title, page.folder, page.players_edit, page.character, page.about)


def add_page(writer: Writer, member: int, heading: PageSet, text: Composition) -> WikiPage:
    """Starts a page, which takes its id from its post."""
    return _add_post(writer, member, replace(heading, page=writer.next_seq), text)


def rewrite_page(
    writer: Writer, member: int, page: WikiPage, record: PostRecord, heading: PageSet, text: Composition
) -> tuple[WikiPage, str]:
    """Appends whatever differs from the page as it is. Returns it as it becomes, and a message."""
    revision = record.current[MAIN_TEXT]
    source = text.document.source
    is_edited = (source, text.audiences) != (record.source(revision), revision.audiences)
    if text.audiences[0] != page.audience or (is_edited and record.edits >= limits.EDITS_PER_POST):
        rewritten = _add_post(writer, member, heading, text)
        withdraw_page(writer, member, page)
        return rewritten, text.warning
    if heading != heading_of(page):
        writer.append([Fact(heading, page.audience)], page.post)
    notices = write_edit(writer, member, record, {MAIN_TEXT: text}) if is_edited else []
    return wiki_of(writer.campaign).pages[page.id], " ".join(filter(None, notices))


def withdraw_page(writer: Writer, member: int, page: WikiPage) -> None:
    writer.append([Fact(PostWithdrawn(member), page.audience)], page.post)


def tell_new_readers(
    writer: Writer, member: int, page: WikiPage, before: Audience, now: Audience, text: str
) -> None:
    """Sends a notice to each member who is in the audience `now`, and was not `before`."""
    state = writer.state
    readers: Iterable[int] = (each for each in state.members if state.has_joined(each) and each != member)
    told = [e for e in readers if state.reader(e).sees(now) and not state.reader(e).sees(before)]
    raise_notices(writer, Notice.Kind.WHISPER, told, post=page.post, text=text)


def _add_post(writer: Writer, member: int, heading: PageSet, text: Composition) -> WikiPage:
    post, audience = writer.next_seq, text.audiences[0]
    written = PostWritten(member, PAGE_THREAD, writer.state.turn.number)
    writer.append([Fact(written, audience), Fact(heading, audience)], post)
    PostText(writer, post).write(text)
    return wiki_of(writer.campaign).pages[heading.page]
