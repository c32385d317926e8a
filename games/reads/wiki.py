"""Pages as a reader may see them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from django.http import Http404
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from engine.events.forum import MAIN_TEXT
from engine.names import name_key
from engine.world.audience import Audience, Viewer, members_in
from engine.world.state import State
from games import markup
from games.composing.page_text import PageText, private_parts
from games.composing.unseen_parts import text_for
from games.fingerprints import fingerprint
from games.reads.posts import SeenPost, seen, visible_posts
from games.reads.reader import Reader
from games.rendering.plain_text import excerpt_of, plain_text
from games.rendering.prose import OlderMarkup, read_revision, scope_of
from games.store.post_record import PostRecord
from games.store.versions import runs_of
from games.store.wiki import WikiPage, pages_by_post

NO_PAGE = "There is no such page in this campaign."
USUAL_FOLDERS = ("Lore", "Places", "People", "Handouts")
EXCERPT_CHARACTERS = 140


@dataclass
class SeenPart:
    """A private part of a page, which a GM may reveal."""

    id: str
    html: SafeString
    audience: list[str]

    @property
    def excerpt(self) -> str:
        return excerpt_of(plain_text(self.html), EXCERPT_CHARACTERS)


@dataclass
class SeenPage:
    reader: Reader
    row: WikiPage
    post: SeenPost

    @property
    def title(self) -> str:
        return title_of(self.reader, self.row)

    @property
    def url(self) -> str:
        return url_of(self.reader, self.row)

    @property
    def html(self) -> SafeString:
        return self.reader.name_links.add_to(self.post.html, besides=self.url, is_page=True)

    @property
    def excerpt(self) -> str:
        return excerpt_of(plain_text(self.html), EXCERPT_CHARACTERS)

    @property
    def only_for(self) -> list[str] | None:
        return readers_in(self.reader, self.row.audience)

    @property
    def may_edit(self) -> bool:
        return self.reader.may_post and may_edit(self.reader.state, self.reader.member, self.row)

    @property
    def may_manage(self) -> bool:
        return self.reader.may_post and self.reader.viewer.is_gm

    @property
    def may_reveal(self) -> bool:
        return self.may_manage and self.row.about != "notes"

    @cached_property
    def record(self) -> PostRecord:
        return PostRecord.load(self.reader.campaign.pk, self.row.post)

    @cached_property
    def text(self) -> str:
        """The text as typed, less the parts that are kept from the reader. A lifted veil adds none."""
        return source_of(self.record, self.reader.state.reader(self.reader.member))

    @property
    def version(self) -> str:
        return fingerprint(self.text)

    @cached_property
    def parts(self) -> list[SeenPart]:
        if not self.reader.viewer.is_gm:
            return []
        try:
            audiences = text_of(self.record).audiences
        except OlderMarkup:
            return []
        return [
            SeenPart(
                each.id,
                mark_safe("".join(e.html for e in markup.render(markup.parse(each.text)))),
                readers_in(self.reader, audiences[scope_of(each.secret)]) or [],
            )
            for each in private_parts(self.text)
        ]


def readers_in(reader: Reader, audience: Audience) -> list[str] | None:
    """Names those who may read a thing besides the GMs, or returns None if everyone may."""
    gms = {reader.roster.name_of(each) for each in members_in(audience) if reader.state.is_gm(each)}
    return None if audience is None else [each for each in reader.names_in(audience) if each not in gms]


def may_edit(state: State, member: int | None, page: WikiPage) -> bool:
    """Whether a member who can read the page may change its text."""
    if state.is_gm(member):
        return True
    if page.character is not None:
        return page.character in state.reader(member).characters
    return page.players_edit and state.has_joined(member)


def text_of(record: PostRecord) -> PageText:
    revision = record.current.get(MAIN_TEXT)
    if revision is None:
        raise OlderMarkup("This page came with no text, so it can only be deleted.")
    return PageText(read_revision(record, revision), revision.audiences)


def source_of(record: PostRecord, viewer: Viewer) -> str:
    revision = record.current.get(MAIN_TEXT)
    return text_for(viewer, runs_of(record, revision)) if revision else ""


def title_of(reader: Reader, page: WikiPage) -> str:
    return page.title or f"{reader.state.characters[page.character or 0].name}'s {page.about}"


def url_of(reader: Reader, page: WikiPage) -> str:
    if page.character is not None:
        return reverse("sheet", args=[reader.campaign.pk, page.character])
    return reverse("wiki_page", args=[reader.campaign.pk, page.id])


def url_of_post(reader: Reader, post: int) -> str:
    """Returns where a post that has held a page's text leads: to the page, or else to the list of pages."""
    page = reader.pages.get(pages_by_post(reader.campaign.pk).get(post, 0))
    return url_of(reader, page) if page else reverse("wiki", args=[reader.campaign.pk])


def with_texts(reader: Reader, pages: Iterable[WikiPage]) -> list[SeenPage]:
    """Fetches the pages' texts, in one query."""
    wanted = {each.post: each for each in pages}
    rows = visible_posts(reader, seq__in=wanted)
    posts = {each.id: each for each in seen(reader, rows, len(wanted), with_rolls=False)}
    return [SeenPage(reader, page, posts[post]) for post, page in wanted.items() if post in posts]


def one_page(reader: Reader, key: int) -> SeenPage:
    for page in with_texts(reader, [reader.pages[key]] if key in reader.pages else []):
        return page
    raise Http404(NO_PAGE)


def titled_pages(reader: Reader) -> list[WikiPage]:
    """Returns the pages that are no character's own, by title."""
    pages = (each for each in reader.pages.values() if each.character is None)
    return sorted(pages, key=lambda each: name_key(each.title).removeprefix("the "))


def folders_of(reader: Reader) -> list[str]:
    """Returns the usual folders, and then the others that are in use."""
    others = {each.folder for each in reader.pages.values()}.difference(USUAL_FOLDERS, [""])
    return [*USUAL_FOLDERS, *sorted(others, key=name_key)]
