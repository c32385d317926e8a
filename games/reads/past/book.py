"""The story as one HTML file, made a batch of posts at a time so that its length costs no memory."""

import re
from base64 import b64encode
from collections.abc import AsyncIterator, Iterator
from functools import cache
from pathlib import Path
from urllib.parse import urljoin

from asgiref.sync import sync_to_async
from django.contrib.staticfiles import finders
from django.core.handlers.asgi import ASGIRequest
from django.db import connection
from django.db.models import Q, QuerySet
from django.http import HttpRequest, StreamingHttpResponse
from django.template.loader import render_to_string
from django.utils.html import format_html, format_html_join
from django.utils.http import content_disposition_header
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import slugify
from selectolax.lexbor import LexborHTMLParser, LexborNode

from accounts.rate_limits import check_rate
from engine.world.thread_access import in_character_threads
from games.models import Picture, Post, Retcon
from games.reads.boards import pictures_of
from games.reads.history import require_in_order
from games.reads.pictures import is_shown, is_under_a_grid
from games.reads.posts import SeenPost, seen, visible_posts
from games.reads.reader import Reader
from games.rendering.prose import uploaded_keys

POSTS_AT_ONCE = 200
MOST_CONTENTS = 200
# A picture that is longer than this is put in once, however often it is shown.
SMALL_PICTURE_BYTES = 8000
MECHANICS = ".dice, .lines, .line, .gm-only, .status-block, .karma, .chip, .ooc, .deed .tag"
# A roll with no modifiers has nothing to add when it is opened.
UNPRINTED = ".chip-more:not(.itemised)"
STYLES = ("base", "prose", "thread", "story", "book")


class Book:
    """The story as HTML, in parts. `site` is the base URL for making the posts' links absolute."""

    def __init__(
        self, reader: Reader, site: str, *, mechanics: bool, first: int | None, last: int | None
    ) -> None:
        require_in_order(first, last)
        self.reader, self.site, self.mechanics = reader, site, mechanics
        self._first, self._last = first or 0, reader.state.turn.number if last is None else last
        self._shown_pictures: set[str] = set()

    @property
    def file_name(self) -> str:
        return f"{slugify(self.reader.state.title, allow_unicode=True) or 'book'}.html"

    def __iter__(self) -> Iterator[str]:
        reader, rows = self.reader, self._posts()
        turns = list(rows.order_by("turn").values_list("turn", flat=True).distinct())
        portraits = self._pictures(
            {each.portrait for each in reader.state.characters.values() if each.portrait}
        )
        premise = seen(reader, visible_posts(reader, thread="premise", standing=Post.Standing.SHOWN), 1)
        front = {
            "reader": reader,
            "book": self,
            "styles": _styles(),
            "portraits": portraits,
            "party": [each for each in reader.state.characters.values() if each.member],
            "premise": self._printable(premise[0].html) if premise else "",
            "turns": turns,
            "contents": turns[:: -(-len(turns) // MOST_CONTENTS) or 1],
        }
        yield render_to_string("games/history/book_front.html", front)
        # By turn, since a post whose action was put back after a retcon is older than the turns before it.
        unread, chapter = Q(), None
        while posts := seen(reader, rows.filter(unread).order_by("turn", "seq"), POSTS_AT_ONCE):
            last, parts = posts[-1].row, []
            unread = Q(turn__gte=last.turn) & (Q(turn__gt=last.turn) | Q(seq__gt=last.seq))
            for post in posts:
                if chapter is None or post.row.turn > chapter:
                    chapter = post.row.turn
                    parts.append(format_html('<h2 class="chapter" id="turn-{0}">Turn {0}</h2>\n', chapter))
                if html := self._printable(post.html) + _maps_of(post):
                    parts.append(_passage(post, html, post.usual_portrait in portraits))
            yield "".join(parts)
        yield "</main></body></html>\n"

    def _posts(self) -> QuerySet[Post]:
        campaign = self.reader.campaign
        rows = visible_posts(
            self.reader,
            thread__in=in_character_threads(self.reader.state),
            undone_by=None,
            turn__range=(self._first, self._last),
        )
        rows = rows.filter(seq__lte=campaign.seq).exclude(
            seq__in=Retcon.objects.filter(campaign=campaign).values("post")
        )
        if self.mechanics:
            return rows
        # A player's post with no character is table talk.
        return rows.exclude(character=None, is_turn=False, author__in=self.reader.state.non_gms())

    def _printable(self, html: str) -> SafeString:
        """Returns a post's HTML as the book shows it, or "" if nothing is left to read."""
        body = LexborHTMLParser(f"<body>{html}").body
        assert body is not None
        _remove(body, ".boards")
        _remove(body, UNPRINTED if self.mechanics else f"{MECHANICS}, .stub")
        if not self.mechanics:
            for deed in body.css(".deed, .upkeep"):
                if not (deed.text(strip=True) or deed.css_first("img")):
                    deed.decompose()
        for spoiler in body.css("details"):
            spoiler.attrs["open"] = ""
        for image in body.css("img"):
            self._embed(image)
        for link in body.css("a[href^='/']"):
            link.attrs["href"] = urljoin(self.site, link.attrs["href"])
        return mark_safe(body.inner_html or "" if body.text(strip=True) or body.css_first("img") else "")

    def _embed(self, image: LexborNode) -> None:
        """Inlines an uploaded picture. One from another site is never fetched, and becomes a link."""
        source, words = image.attrs["src"] or "", image.attrs.get("alt") or "Picture"
        key = next(iter(uploaded_keys(source)), "")
        if key in self._shown_pictures:
            link = f"#picture-{key}", f"{words} (shown earlier)"
        elif data := self._pictures({key}).get(key) if key else None:
            image.attrs["src"] = data
            del image.attrs["loading"]
            if len(data) > SMALL_PICTURE_BYTES:
                image.attrs["id"] = f"picture-{key}"
                self._shown_pictures.add(key)
            return
        else:
            link = urljoin(self.site, source), words
        stand_in = LexborHTMLParser(format_html('<a href="{}">[{}]</a>', *link)).css_first("a")
        assert stand_in is not None
        image.replace_with(stand_in)

    def _pictures(self, keys: set[str]) -> dict[str, str]:
        """Returns the pictures as data URLs. The caller must pass only keys that the reader may see."""
        rows = Picture.objects.filter(campaign=self.reader.campaign, key__in=keys)
        shown = (e for e in rows if not is_under_a_grid(self.reader, e.key) or is_shown(self.reader, e))
        return {each.key: _inline(bytes(each.webp)) for each in shown}


def _inline(webp: bytes) -> str:
    return f"data:image/webp;base64,{b64encode(webp).decode()}"


def _maps_of(post: SeenPost) -> SafeString:
    maps = ((_inline(each.content), each.description) for each in pictures_of(post, "WEBP"))
    return format_html_join("", '<p class="align-center"><img src="{}" alt="{}"></p>', maps)


def _remove(body: LexborNode, selector: str) -> None:
    # Last first, so that nothing is removed after the element that holds it.
    for node in list({each.mem_id: each for each in body.css(selector)}.values())[::-1]:
        node.decompose()


def _passage(post: SeenPost, html: SafeString, has_portrait: bool) -> SafeString:
    """Formats one post. A template would take most of a long book's time."""
    if post.row.is_turn:
        return format_html('<article class="telling prose">{}</article>\n', html)
    portrait = (
        format_html('<svg class="portrait"><use href="#face-{}"/></svg>', post.usual_portrait)
        if has_portrait
        else ""
    )
    others = ", ".join([*(post.only_for or ()), "the GM"])
    whisper = (
        format_html(' <span class="tag secret">Only for {}</span>', others)
        if post.only_for is not None
        else ""
    )
    return format_html(
        '<article class="passage"><header>{}<b>{}</b>{}</header>'
        '<div class="prose" dir="auto">{}</div></article>\n',
        portrait,
        post.speaker,
        whisper,
        html,
    )


@cache
def _styles() -> SafeString:
    """Returns the site's CSS without its fonts, which would add two megabytes."""
    sheets = (Path(str(finders.find(f"css/{name}.css"))).read_text() for name in STYLES)
    return mark_safe(re.sub(r"@font-face \{.*\}\n", "", "".join(sheets)))


def book_response(
    request: HttpRequest, reader: Reader, mechanics: bool, first: int | None, last: int | None
) -> StreamingHttpResponse:
    book = Book(reader, request.build_absolute_uri("/"), mechanics=mechanics, first=first, last=last)
    check_rate(reader.user, "book")
    parts = iter(book)
    return StreamingHttpResponse(
        _stream(parts) if isinstance(request, ASGIRequest) else parts,
        content_type="text/html; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, book.file_name)},
    )


async def _stream(parts: Iterator[str]) -> AsyncIterator[str]:
    """Yields the parts one by one. Under ASGI, Django would gather a plain iterator into memory."""

    def next_part() -> str | None:
        try:
            return next(parts, None)
        finally:
            # A slow download must not keep one of the pool's connections.
            connection.close()

    while (part := await sync_to_async(next_part)()) is not None:
        yield part
