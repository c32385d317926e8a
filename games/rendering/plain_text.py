"""A rendered post as plain text, for a mail, a chat or an excerpt."""

import re
from html.parser import HTMLParser
from typing import NamedTuple
from urllib.parse import quote

from accounts.site_address import on_site
from games.rendering.list_markers import list_marker

_PARAGRAPHS = {"blockquote", "div", "h3", "h4", "hr", "ol", "pre", "section", "table", "ul"}
_LINES = {"caption", "cite", "li", "p", "tr"}
_LISTS = ("ol", "ul")
_NEVER_CLOSED = {"br", "hr", "img"}
# A roll's total stands for its faces, and the story's sentences for the dice behind them.
_LEFT_OUT = {"boards", "chip-many", "chip-more", "dice", "face", "unseen"}
_FIGURES = {"karma", "status-block"}

# These stand in `marked_text` for what each kind of plain text writes in its own way.
STRIKE_START, STRIKE_END, ADDRESS_START, ADDRESS_END, _INDENT = _MARKS = "\x01\x02\x03\x04\x05"
_NO_MARKS = str.maketrans("", "", _MARKS)
_AS_TYPED = str.maketrans({STRIKE_START: "~~", STRIKE_END: "~~", ADDRESS_START: "<", ADDRESS_END: ">"})


def plain_text(html: str, *, figures: bool = True, addresses: bool = False) -> str:
    """Converts a post's HTML to text without spoilers.

    `figures` keeps what changed, and karma. `addresses` puts each link's address after its words.
    """
    return with_marks_typed(marked_text(html, figures=figures, addresses=addresses))


def marked_text(html: str, *, figures: bool = True, addresses: bool = False) -> str:
    """Returns `plain_text` with its strikes and addresses still marked, so the rest can be escaped."""
    reader = _Reader(_LEFT_OUT if figures else _LEFT_OUT | _FIGURES, addresses)
    reader.feed(html)
    reader.close()
    lines = (" ".join(line.split()) for line in "".join(reader.text).splitlines())
    text = re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()
    return re.sub(f"{STRIKE_END}( ?){STRIKE_START}", r"\1", text).replace(_INDENT, "  ")


def with_marks_typed(marked: str) -> str:
    return marked.translate(_AS_TYPED)


def clipped(text: str, most: int) -> str:
    """Shortens text to `most` characters, at a space if there is one near."""
    if len(text) <= most:
        return text
    return re.sub(r"\s+\S{0,30}\Z", "", text[: most - 1]) + "…"


def excerpt_of(text: str, most: int) -> str:
    """Returns the start of a text on one line."""
    return clipped(" ".join(text.split()), most)


class _Element(NamedTuple):
    tag: str
    ending: str
    gap: str
    is_hidden: bool
    is_struck: bool
    # How a numbered list counts: 1, a, A, i or I.
    numbering: str


class _Reader(HTMLParser):
    def __init__(self, left_out: set[str], addresses: bool) -> None:
        super().__init__()
        self.text: list[str] = []
        self._left_out = left_out
        self._addresses = addresses
        # The open link's address, and where in `text` its words start.
        self._link: tuple[str, int] | None = None
        self._open: list[_Element] = []
        self._gap = ""
        # By its depth, how many items each numbered list has had.
        self._numbers: dict[int, int] = {}

    @property
    def _is_hidden(self) -> bool:
        return bool(self._open) and self._open[-1].is_hidden

    @property
    def _is_struck(self) -> bool:
        return bool(self._open) and self._open[-1].is_struck

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        classes = set(attributes.get("class", "").split())
        is_line = tag in _LINES or bool(classes & {"eyebrow", "secret-label"})
        is_line = is_line or (tag in _LISTS and self._list_depth() > 0)
        gap = "\n" if is_line else "\n\n" if tag in _PARAGRAPHS else ""
        self._break(gap)
        if "chip-total" in classes:
            self._write(" = ")
        if "dice" not in classes:
            marks = {"br": "\n", "details": " [spoiler] ", "img": "[picture]"}
            self._write(self._bullet() if tag == "li" else marks.get(tag, ""))
        if tag == "ol":
            self._numbers[len(self._open) + 1] = 0
        # A mention or a linked name has a class, and needs no address.
        if tag == "a" and self._addresses and not classes and attributes.get("href"):
            self._link = attributes["href"], len(self.text)
        if tag not in _NEVER_CLOSED:
            hidden = self._is_hidden or tag == "details" or bool(classes & self._left_out)
            ending = ":" if "secret-label" in classes else " " if tag in ("td", "th") else ""
            struck = self._is_struck or tag == "s"
            self._open.append(_Element(tag, ending, gap, hidden, struck, attributes.get("type", "1")))

    def _list_depth(self) -> int:
        return sum(each.tag in _LISTS for each in self._open)

    def _bullet(self) -> str:
        indent = _INDENT * (self._list_depth() - 1)
        if not self._open or self._open[-1].tag != "ol":
            return f"{indent}• "
        self._numbers[len(self._open)] += 1
        return f"{indent}{list_marker(self._numbers[len(self._open)], self._open[-1].numbering)}. "

    def handle_endtag(self, tag: str) -> None:
        if self._open and self._open[-1].tag == tag:
            if tag == "a" and self._link:
                self._write_address(*self._link)
                self._link = None
            self._write(self._open[-1].ending)
            self._break(self._open.pop().gap)

    def handle_data(self, data: str) -> None:
        is_code = any(each.tag == "pre" for each in self._open[-2:])
        text = (data if is_code else data.replace("\n", " ")).translate(_NO_MARKS)
        if self._is_struck:
            text = re.sub(r"\S+", rf"{STRIKE_START}\g<0>{STRIKE_END}", text)
        self._write(text)

    def _write_address(self, href: str, start: int) -> None:
        if self._is_hidden:
            return
        whole = on_site(href) if href.startswith("/") and not href.startswith("//") else href
        address = ADDRESS_START + quote(whole, safe="%/:?#[]@!$&'()*+,;=") + ADDRESS_END
        words = "".join(self.text[start:]).strip()
        # A bare link's words are its address already.
        if len(self.text) == start + 2 and words in (href, href.partition("://")[2]):
            self.text[-1] = address
        else:
            self._write(f" {address}")

    def _break(self, gap: str) -> None:
        if not self._is_hidden:
            self._gap = max(self._gap, gap)

    def _write(self, text: str) -> None:
        if text and not self._is_hidden and not (self._gap and text == " " * len(text)):
            self.text += [self._gap, text]
            self._gap = ""
