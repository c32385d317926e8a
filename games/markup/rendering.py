"""Renders a parsed post as sanitised HTML, in fragments by audience."""

import re
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from secrets import token_hex
from types import MappingProxyType

import nh3

from games.markup import palette
from games.markup.document import SPOILER_END, SPOILER_START, Document, Element, Fragment, Node
from games.markup.polls import POLL_START, poll_of
from games.markup.spacing import spaced
from games.markup.tags import ALIGNMENTS, BLOCKS
from games.markup.tree import merged
from games.markup.writing_systems import RIGHT_TO_LEFT

_PLAIN = {
    "bold": "strong",
    "italic": "em",
    "underline": "u",
    "strike": "s",
    "sub": "sub",
    "sup": "sup",
    "highlight": "mark",
    "monospace": "code",
    "item": "li",
    "row": "tr",
}
_CLASSES = {
    "a": {"mention"},
    "span": {"action", "ooc", "indent", *palette.CLASSES},
    "div": {"secret", "secret-label", "spaced", "scrolls", "poll", *(f"align-{side}" for side in ALIGNMENTS)},
    "li": {"secret"},
}
# These have a side, so each takes the direction of its own words.
_DIRECTED = ("blockquote", "cite", "ul", "ol", "summary", "div")
_DIRECTED_TAG = re.compile(f"(?!{POLL_START})<({'|'.join(_DIRECTED)})(?=[ >])")
_RIGHT_TO_LEFT = re.compile(f"[{RIGHT_TO_LEFT}]")
_UPLOAD = re.compile(r"/campaigns/\d+/pictures/")
_WIDEST_INDENT = 40
_CLEANER = nh3.Cleaner(
    tags={*_PLAIN.values(), *_CLASSES, "blockquote", "cite", "details", "summary", "h3", "h4", "hr", "br"}
    | {"ul", "ol", "table", "tbody", "td", "th", "pre", "code", "img"},
    attributes={"*": set(), "a": {"href"}, "img": {"src", "alt", "width", "loading"}, "ol": {"type"}},
    tag_attribute_values={tag: {"dir": {"auto"}} for tag in _DIRECTED},
    allowed_classes=_CLASSES,
    url_schemes={"http", "https", "mailto"},
    link_rel="nofollow noopener ugc",
)
# What these hold is shown differently, and HTML parsers tear apart a link or heading inside another.
_CONTEXTS = frozenset({"link", "heading", "quote", "ooc", "aside", "action"})


def render(
    document: Document,
    *,
    chips: Sequence[str] = (),
    mentions: Mapping[str, str] = MappingProxyType({}),
    secret_labels: Sequence[str] = (),
    name_lengths: Mapping[str, int] = MappingProxyType({}),
) -> tuple[Fragment, ...]:
    """`chips` is trusted HTML, one for each roll. A roll without one shows its notation.

    `name_lengths` says where the name ends in a mention that runs on into other words.
    """
    post = _Post(document, chips, mentions, secret_labels, name_lengths)
    audience = _Audience(post, None)
    audience.write_all(document.tree, frozenset(), parent="post")
    return tuple(audience.fragments())


class _Post:
    def __init__(
        self,
        document: Document,
        chips: Sequence[str],
        mentions: Mapping[str, str],
        labels: Sequence[str],
        name_lengths: Mapping[str, int],
    ) -> None:
        self.name_lengths = name_lengths
        self.document, self.chips, self.mentions, self.labels = document, chips, mentions, labels
        # Drawn after the post was written, so nothing in the post can pass for a placeholder.
        self.mark = token_hex(16)

    def with_chips(self, html: str) -> str:
        first, *rest = html.split(f"{self.mark}c")
        numbered = (stretch.partition(";") for stretch in rest)
        return first + "".join(self.chips[int(number)] + after for number, _, after in numbered)

    def label(self, index: int) -> str:
        if index < len(self.labels):
            return self.labels[index]
        return "Private to " + (", ".join(self.document.secrets[index].names) or "the GM")


class _Audience:
    """One audience's HTML. It is sanitised alone, so it is balanced whichever secrets in it are left out."""

    def __init__(self, post: _Post, secret: int | None, spoilers: int = 0) -> None:
        self.post, self.secret = post, secret
        # How many spoilers are open around what is being written.
        self.spoilers = spoilers
        self.html: list[str] = []
        self.texts: list[list[str]] = [[]]
        self.inner: list[_Audience] = []

    def fragments(self) -> Iterator[Fragment]:
        whole = "".join(self.html)
        if _RIGHT_TO_LEFT.search(whole):
            whole = _DIRECTED_TAG.sub(r'<\1 dir="auto"', whole)
        stretches = _CLEANER.clean(whole).split(f"{self.post.mark}s")
        for html, text, inner in zip(stretches, self.texts, [*self.inner, None], strict=True):
            if html:
                words = "".join(text).replace(SPOILER_END + SPOILER_START, "")
                yield Fragment(self.post.with_chips(html), words, self.secret)
            if inner:
                yield from inner.fragments()

    def index(self, text: str) -> None:
        """Keeps the text for searching."""
        text = text.replace(SPOILER_START, "").replace(SPOILER_END, "")
        self.texts[-1].append(f"{SPOILER_START}{text}{SPOILER_END}" if self.spoilers else text)

    def write_text(self, text: str) -> None:
        self.html.append(escape(text, quote=False).replace("\n", "<br>"))
        self.index(text)

    def write_all(self, nodes: Sequence[Node], context: frozenset[str], parent: str) -> None:
        after_blank_line = False
        for node in spaced(nodes, is_block=parent in BLOCKS or parent in ("post", "secret")):
            if isinstance(node, str):
                self.write_text(node)
                after_blank_line = bool(re.search(r"\n *\n *\Z", node[-40:]))
            elif node.kind == "secret":
                self.write_secret(node, context, "li" if parent == "list" else "div", after_blank_line)
            else:
                self.write_element(node, context)
                after_blank_line = False

    def write_secret(self, node: Element, context: frozenset[str], tag: str, after_blank_line: bool) -> None:
        inner = _Audience(self.post, node.number, self.spoilers)
        inner.html.append(
            f'<{tag} class="secret{" spaced" if after_blank_line else ""}">'
            f'<div class="secret-label">{escape(self.post.label(node.number))}</div>'
        )
        inner.index("\n")
        inner.write_all(node.children, context, parent="secret")
        inner.html.append(f"</{tag}>")
        inner.index("\n")
        self.inner.append(inner)
        self.html.append(f"{self.post.mark}s")
        self.texts.append([])

    def write_element(self, node: Element, context: frozenset[str]) -> None:
        line_end = "\n" if node.kind in BLOCKS else ""
        self.index(line_end)
        match node.kind:
            case "roll":
                self.write_roll(node.number)
            case "mention":
                self.write_mention(node, context)
            case "indent":
                spaces = "\xa0" * min(_columns(node.opener), _WIDEST_INDENT)
                self.html.append(f'<span class="indent">{spaces}</span>')
                self.index(node.opener)
            case "picture" if node.value.lower().startswith("http:") and not _UPLOAD.search(node.value):
                # Pages load pictures only over https.
                words = "".join(map(str, node.children)) or node.value
                self.write_element(Element("link", node.value, (words,)), context)
            case "picture":
                width = f' width="{node.number}"' if node.number else ""
                description = escape("".join(map(str, node.children)))
                self.html.append(
                    f'<img src="{escape(node.value)}" alt="{description}"{width} loading="lazy">'
                )
            case "poll" if poll := poll_of(node):
                self.html.append(poll.html(is_live=not context and self.secret is None))
                self.index("\n".join((poll.question, *poll.options)))
            case "rule":
                self.html.append("<hr>")
            case "code":
                code = node.value.removeprefix("\n").removesuffix("\n")
                self.html.append(f"<pre><code>{escape(code)}</code></pre>")
                self.index(code)
            case _:
                before, after = _wrapping(node, context)
                self.html.append(before)
                if node.kind in ("quote", "spoiler", "ooc") and node.value:
                    self.index(node.value + "\n")
                children = ("((", *node.children, "))") if node.kind == "aside" else node.children
                inside = context | {node.kind} if node.kind in _CONTEXTS else context
                around = self.spoilers
                if node.kind == "spoiler":
                    self.spoilers += 1
                self.write_all(merged(children), inside, parent=node.kind)
                self.spoilers = around
                self.html.append(after)
        self.index(line_end)

    def write_roll(self, index: int) -> None:
        roll = self.post.document.rolls[index]
        words = f"{roll.label} {roll.notation}".strip()
        if index < len(self.post.chips):
            self.html.append(f"{self.post.mark}c{index};")
            self.index(words)
        else:
            self.write_text(words)

    def write_mention(self, node: Element, context: frozenset[str]) -> None:
        address = self.post.mentions.get(node.value.casefold())
        if address is None or context & {"link", "quote"}:
            self.write_text(node.opener)
        else:
            self.html.append(f'<a class="mention" href="{escape(address)}">')
            length = self.post.name_lengths.get(node.value.casefold()) or len(node.value)
            self.write_text("@" + node.value[:length])
            self.html.append("</a>")
            self.write_text(node.value[length:])


def _columns(indent: str) -> int:
    """How many spaces are as wide as the indent."""
    return sum({"\t": 4, "\u3000": 2}.get(each, 1) for each in indent)


def _wrapping(node: Element, context: frozenset[str]) -> tuple[str, str]:
    if tag := _PLAIN.get(node.kind):
        return f"<{tag}>", f"</{tag}>"
    value = escape(node.value)
    match node.kind:
        case "color" | "size" if value:
            return f'<span class="{value}">', "</span>"
        case "link" if "link" not in context:
            return f'<a href="{value}">', "</a>"
        case "action" if not context & {"action", "quote", "ooc", "aside"}:
            return '<span class="action">', "</span>"
        case "ooc" | "aside":
            return '<span class="ooc">' + (value and f"<strong>{value}:</strong> "), "</span>"
        case "quote":
            return "<blockquote>" + (value and f"<cite>{value}</cite>"), "</blockquote>"
        case "spoiler":
            return f"<details><summary>{value or 'Spoiler'}</summary><div>", "</div></details>"
        case "heading" if "heading" in context:
            return "<div>", "</div>"
        case "heading" | "cell":
            return f"<{value}>", f"</{value}>"
        case "align":
            return f'<div class="align-{value}">', "</div>"
        case "list":
            return (f'<ol type="{value}">', "</ol>") if value else ("<ul>", "</ul>")
        case "table":
            return '<div class="scrolls"><table><tbody>', "</tbody></table></div>"
    return "", ""
