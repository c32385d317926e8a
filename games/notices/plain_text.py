"""A rendered post as plain text, for a mail, a chat or an excerpt."""

import re
from html.parser import HTMLParser
from typing import Literal

_PARAGRAPHS = {"blockquote", "div", "h3", "h4", "hr", "ol", "pre", "section", "table", "ul"}
_LINES = {"caption", "cite", "li", "p", "tr"}
_NEVER_CLOSED = {"br", "hr", "img"}
# A roll's total stands for its dice.
_LEFT_OUT = {"chip-more", "face", "unseen"}
_FIGURES = {"karma", "status-block"}


def plain_text(html: str, *, figures: bool = True) -> str:
    """A spoiler stays shut. Without `figures`, a turn's status block and karma table are left out."""
    reader = _Reader(_LEFT_OUT if figures else _LEFT_OUT | _FIGURES)
    reader.feed(html)
    reader.close()
    lines = (" ".join(line.split()) for line in "".join(reader.text).splitlines())
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def clipped(text: str, most: int) -> str:
    """Cut at a space, where there is one near."""
    if len(text) <= most:
        return text
    return re.sub(r"\s+\S{0,30}\Z", "", text[: most - 1]) + "…"


class _Reader(HTMLParser):
    def __init__(self, left_out: set[str]) -> None:
        super().__init__()
        self.text: list[str] = []
        self._left_out = left_out
        self._open: list[tuple[str, Literal["", "line", "paragraph"], bool]] = []
        self._gap = ""

    @property
    def _is_hidden(self) -> bool:
        return bool(self._open) and self._open[-1][2]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        classes = set((dict(attrs).get("class") or "").split())
        is_heading = bool(classes & {"eyebrow", "secret-label"})
        block: Literal["", "line", "paragraph"] = (
            "line" if is_heading or tag in _LINES else "paragraph" if tag in _PARAGRAPHS else ""
        )
        self._break(block)
        if "chip-total" in classes:
            self._write(" = ")
        self._write({"br": "\n", "details": " [spoiler] ", "img": "[picture]", "li": "• "}.get(tag, ""))
        if tag not in _NEVER_CLOSED:
            hidden = self._is_hidden or tag == "details" or bool(classes & self._left_out)
            self._open.append((tag, block, hidden))
        if "deed-action" in classes:
            self._write("— ")

    def handle_endtag(self, tag: str) -> None:
        if self._open and self._open[-1][0] == tag:
            self._break(self._open.pop()[1])
            self._write(" " * (tag in ("td", "th")))

    def handle_data(self, data: str) -> None:
        is_code = any(tag == "pre" for tag, _, _ in self._open[-2:])
        self._write(data if is_code else data.replace("\n", " "))

    def _break(self, block: str) -> None:
        if block and not self._is_hidden:
            self._gap = max(self._gap, "\n\n" if block == "paragraph" else "\n")

    def _write(self, text: str) -> None:
        if text and not self._is_hidden and not (self._gap and text == " " * len(text)):
            self.text += [self._gap, text]
            self._gap = ""
