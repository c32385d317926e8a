"""Writes BBCode that is safe to put inside other BBCode: a quoted post, an author's name, plain text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from engine.secret_marks import SECRET_TAGS, secret_marks
from games.markup.addresses import bracketless
from games.markup.document import MAX_NESTING, Element, MarkupError, Node
from games.markup.escaping import with_markdown_split
from games.markup.markdown import with_markdown
from games.markup.markdown.marks import EMPTY_TAG
from games.markup.palette import size_argument, size_class
from games.markup.parsing import parse, tidy
from games.markup.secrecy import cut
from games.markup.spacing import without_gaps
from games.markup.tags import BLOCKS, KINDS, SLOTS, main_value
from games.markup.tokens import with_lengths
from games.markup.tree import merged
from games.markup.versions import LATEST

_KEPT_QUOTES = 2
# Leaves room for the new quote, the tags that a reply puts around it, and a table's rows and cells.
_KEPT_DEPTH = MAX_NESTING - 12

# An empty tag shows as nothing on any forum, and splits what would otherwise be read as markup.
_SPLIT = rf"\g<0>{EMPTY_TAG}"
_NAMES = "|".join(map(re.escape, (*KINDS, *SECRET_TAGS, "code")))
_OUR_MARKUP = re.compile(rf"\[(?=\[|\s*+/?\s*+(?:{_NAMES})(?![a-z]))|\((?=\()|(?m:^) *[/!](?=r)", re.I)
_ANY_MARKUP = re.compile(r"\[(?![\d ]+\])|\((?=\()|\)(?=\))|[@＠]|(?m:^) *[/!](?=[rR])")
_CODE_TAG = re.compile(r"\[\s*+/?\s*+code", re.I)
_IN_ATTRIBUTE = re.compile(r"""[&"\[\]=;:`|]|^['“”‘’]""")


def literal(text: str) -> str:
    """BBCode that shows `text` as it is, here or on another forum."""
    text = _with_marks_split(_ANY_MARKUP.sub(_SPLIT, text))
    return with_markdown_split(text, has_markdown=_has_markdown(text))


def _has_markdown(text: str) -> bool:
    """Whether any of the text is Markdown other than code and spoilers. An indent only shows as typed."""
    try:
        tokens = with_lengths(cut(text)[0], LATEST)
    except MarkupError:
        return True
    own = {id(token) for token, _ in tokens}
    return any(
        len(token) != length if isinstance(token, str) else id(token) not in own and not _is_indent(token)
        for token, length in with_markdown(tokens)
    )


def _is_indent(token: object) -> bool:
    return isinstance(token, Element) and token.kind == "indent"


def quote(author: str, body: str) -> str:
    name = _IN_ATTRIBUTE.sub(lambda mark: f"&#{ord(mark[0])};", " ".join(author.split()))
    opener = f'[quote="{name}"]' if name else "[quote]"
    return f"{opener}{body}[/quote]"


def private(text: str, names: str = "") -> str:
    """Wraps markup in a secret for these names, which have commas between them."""
    return f"[private={names}]{text}[/private]" if names else f"[private]{text}[/private]"


def quotable(source: str, rolls: Sequence[str], *, with_secrets: bool = False, version: int = LATEST) -> str:
    """Returns a post as BBCode, with `rolls[i]` for its i-th roll, and no tag that reaches past its end.

    Its secrets are left out, or `with_secrets` kept for its new author and the GM alone.
    """
    tree = parse(source, version=version).tree
    nodes = _public(_sealed(tree) if with_secrets else tree, rolls, 0, 0)
    text = "".join(_written(nodes, has_markdown=False))
    return tidy("".join(_written(nodes, has_markdown=True)) if _has_markdown(text) else text)


def _sealed(nodes: Iterable[Node]) -> Iterator[Node]:
    """Each secret as a plain private part, which names nobody."""
    for node in nodes:
        if isinstance(node, str):
            yield node
        elif node.kind == "secret":
            yield Element("private", "", tuple(_sealed(node.children)), "[private]", "[/private]")
        else:
            yield replace(node, children=tuple(_sealed(node.children)))


def _public(nodes: Iterable[Node], rolls: Sequence[str], depth: int, quotes: int) -> tuple[Node, ...]:
    kept: list[Node] = []
    for node in without_gaps(nodes, trim=False):
        if isinstance(node, str):
            kept.append(node)
        elif node.kind == "secret" or (node.kind == "quote" and quotes >= _KEPT_QUOTES):
            continue
        elif node.kind == "roll":
            kept.append(rolls[node.number] if node.number < len(rolls) else node.value)
        elif node.kind in ("mention", "indent"):
            kept.append(node.opener)
        elif node.kind == "link" and "=" not in node.opener:
            kept.append(_address(node))
        elif node.kind == "code" and not node.opener:
            is_safe = not _CODE_TAG.search(node.value)
            kept.append(Element("code", opener=f"[code]{node.value}[/code]") if is_safe else node.value)
        elif node.kind == "picture":
            kept.append(Element(node.kind, opener=_encoded(node.opener)))
        elif node.kind in ("code", "rule"):
            kept.append(Element(node.kind, opener=node.opener))
        else:
            children = _public(
                node.children, rolls, depth + 1, quotes + 1 if node.kind == "quote" else quotes
            )
            if depth >= _KEPT_DEPTH and node.kind not in SLOTS:
                kept.extend(_unwrapped(children))
                kept.append("\n" if node.kind in BLOCKS else "")
            else:
                kept.append(Element(node.kind, node.value, children, _opener(node), node.closer))
    return merged(kept)


def _address(link: Element) -> Element:
    """A link whose words are its address, which an empty tag in them would break."""
    typed = str(link.children[0])
    if _encoded(typed) == typed:
        return Element("link", opener=link.opener + typed + link.closer)
    return Element("link", link.value, (typed,), f"[url={bracketless(_encoded(link.value))}]", "[/url]")


def _encoded(address: str) -> str:
    """Backticks and bars in an address might pair with those of the reply."""
    return address.replace("`", "%60").replace("||", "%7C%7C")


def _opener(node: Element) -> str:
    """The tag as typed, except a size that meant another in the markup of its day."""
    if "[" in node.opener[1:]:
        # Code and spoilers are looked for everywhere but in a tag with one pair of brackets.
        return node.opener.replace("`", "'").replace("||", "¦¦")
    if node.kind == "size":
        typed = main_value(node.opener[node.opener.find("=") : -1])
        if size_class(typed, LATEST) != node.value:
            return f"[size={size_argument(node.value)}]"
    return node.opener


def _unwrapped(nodes: Iterable[Node]) -> Iterator[Node]:
    """Items, rows and cells mean nothing once their list or table is gone."""
    for node in nodes:
        if isinstance(node, Element) and node.kind in SLOTS:
            yield from _unwrapped(node.children)
            yield " "
        else:
            yield node


def _written(nodes: Iterable[Node], has_markdown: bool) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, str):
            # The bracket of a mark may be the end of a (( that this text is inside.
            text = _with_marks_split("(" + _OUR_MARKUP.sub(_SPLIT, node))[1:]
            yield with_markdown_split(text, has_markdown=has_markdown)
        else:
            yield node.opener
            yield from _written(node.children, has_markdown)
            yield node.closer


def _with_marks_split(text: str) -> str:
    """What only looks like a secret is on show already, and must not get the new post refused."""
    cuts = [0, *(mark.start() + 1 for mark in secret_marks(text)), len(text)]
    return EMPTY_TAG.join(text[start:end] for start, end in pairwise(cuts))
