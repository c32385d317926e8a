"""The manual's Markdown files as HTML, with the links and anchors that they have on a code host."""

import posixpath
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from games.addresses import address_of

INDEX = "README"
# A wheel has the folder inside this package, and a checkout has it at the top.
_PACKAGED = Path(__file__).parents[1] / "docs"
FOLDER = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[2] / "docs"
# A table with a cell longer than this is too wide for a phone, so there its rows are stacked.
LONGEST_SHORT_CELL = 60


class Heading(NamedTuple):
    text: str
    anchor: str
    level: int


@dataclass(frozen=True)
class ManualPage:
    title: str
    headings: tuple[Heading, ...]
    # Everything below the title.
    html: SafeString


@cache
def page_names() -> frozenset[str]:
    """Returns the path of each page within the manual, without its `.md`."""
    return frozenset(each.relative_to(FOLDER).with_suffix("").as_posix() for each in FOLDER.rglob("*.md"))


def address_in_manual(place: str) -> str:
    """Returns the site's address for a page's name, which may be followed by `#` and an anchor."""
    name, mark, anchor = place.partition("#")
    return (address_of("manual") if name == INDEX else address_of("manual_page", name)) + mark + anchor


@cache
def manual_page(name: str) -> ManualPage:
    """Renders one of `page_names`."""
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = markdown.parse((FOLDER / f"{name}.md").read_text("utf-8"))
    headings = []
    for node in SyntaxTreeNode(tokens).walk():
        if node.type == "heading":
            anchor = re.sub(r"[^\w -]", "", _text_of(node)).lower().replace(" ", "-")
            headings.append(Heading(_text_of(node), anchor, int(node.tag[1])))
            _opening(node).attrSet("id", anchor)
        elif node.type == "link":
            _lead_within_site(node, name)
        elif node.type == "table":
            _label_cells(node)
    below_title = tokens[next(n for n, each in enumerate(tokens) if each.type == "heading_close") + 1 :]
    html = markdown.renderer.render(below_title, markdown.options, {})
    # Whatever can scroll sideways must take the focus, or a keyboard cannot scroll it.
    html = html.replace("<pre>", '<pre tabindex="0">')
    html = html.replace("<table", '<div class="scrolls" tabindex="0"><table').replace(
        "</table>", "</table></div>"
    )
    return ManualPage(headings[0].text, tuple(headings[1:]), mark_safe(html))


def _opening(node: SyntaxTreeNode) -> Token:
    assert node.nester_tokens
    return node.nester_tokens.opening


def _text_of(node: SyntaxTreeNode) -> str:
    return "".join(each.content for each in node.walk() if each.type in ("text", "code_inline"))


def _lead_within_site(link: SyntaxTreeNode, page: str) -> None:
    """Points a link at the site's page for its file. A file that the site does not serve is not linked."""
    path, mark, anchor = str(link.attrs["href"]).partition("#")
    if not path or "://" in path:
        return
    name = posixpath.normpath(posixpath.join(posixpath.dirname(page), path)).removesuffix(".md")
    if name in page_names():
        _opening(link).attrSet("href", address_in_manual(name + mark + anchor))
    else:
        assert link.nester_tokens
        for token in link.nester_tokens:
            token.hidden = True


def _label_cells(table: SyntaxTreeNode) -> None:
    """Gives each cell of a wordy table its column's heading, to show when the rows are stacked."""
    head, *rows = (each.children for each in table.walk() if each.type == "tr")
    if all(len(_text_of(cell)) <= LONGEST_SHORT_CELL for row in rows for cell in row):
        return
    _opening(table).attrSet("class", "stacks" if len(head) > 2 else "stacks pairs")
    for row in rows:
        for heading, cell in zip(head, row, strict=True):
            _opening(cell).attrSet("data-label", _text_of(heading))
