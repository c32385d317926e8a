"""Parses a post, and lists its secrets, rolls, actions, mentions and pictures."""

import re
from collections.abc import Iterable, Iterator

from games.markup.document import Action, Document, Element, MarkupError, Mention, Node, Picture
from games.markup.reading import read_tokens
from games.markup.secrecy import cut, parts_of
from games.markup.spacing import spaced
from games.markup.tags import BLOCKS
from games.markup.tree import build
from games.markup.versions import LATEST

_NOT_IN_CHARACTER = frozenset({"quote", "code", "ooc", "aside", "poll"})
_UNSTORABLE = re.compile("[\0\ufeff\ud800-\udfff]")
_FIRST_INDENT = re.compile(r"(?:[ \t]*\n)*+(\u3000+(?=\S)|(?:  |\t)[ \t]*+(?=\S.*\n\s*\S))")


def tidy(text: str) -> str:
    """The text as it is stored: one kind of line end, and nothing that the database would refuse.

    The space around it goes, except the indent of a first line of verse.
    """
    text = _UNSTORABLE.sub("", text).replace("\r\n", "\n").replace("\r", "\n")
    indent = _FIRST_INDENT.match(text)
    return (indent[1] if indent else "") + text.strip()


def parse(text: str, *, bold_is_action: bool = False, version: int = LATEST) -> Document:
    pieces, secrets = cut(text)
    tree, rolls = build([token for token, _ in read_tokens(pieces, version) if token != ""])
    actions = tuple(_spoken(tree, "action"))
    if bold_is_action and not actions:
        actions = _bold_action(tree)
    mentions = _find(tree, "mention", frozenset({"quote", "link"}))
    return Document(
        secrets=tuple(secrets),
        parts=parts_of(pieces),
        rolls=rolls,
        actions=actions,
        mentions=tuple(Mention(element.value, secret) for element, secret in mentions),
        pictures=tuple(Picture(element.value, secret) for element, secret in _find(tree, "picture")),
        tree=tree,
        version=version,
    )


def version_for_edit(stored: Document) -> int:
    """An edit takes a text to the latest markup, unless that would change what is there already."""
    if stored.version == LATEST:
        return LATEST
    try:
        is_same = parse(stored.source).tree == stored.tree
    except MarkupError:
        is_same = False
    return LATEST if is_same else stored.version


def _find(
    nodes: Iterable[Node],
    kind: str,
    skip: frozenset[str] = frozenset(),
    secret: int | None = None,
    within: bool = False,
) -> Iterator[tuple[Element, int | None]]:
    """Each element of a kind with its secret, except one inside another of the same kind and secret."""
    for node in nodes:
        if isinstance(node, str) or node.kind in skip:
            continue
        if node.kind == "secret":
            yield from _find(node.children, kind, skip, node.number)
            continue
        if node.kind == kind and not within:
            yield node, secret
        if node.children:
            yield from _find(node.children, kind, skip, secret, within or node.kind == kind)


def _spoken(tree: Iterable[Node], kind: str) -> Iterator[Action]:
    for element, secret in _find(tree, kind, _NOT_IN_CHARACTER):
        if text := _words(element).strip():
            yield Action(text, secret)


def _bold_action(tree: Iterable[Node]) -> tuple[Action, ...]:
    """An action has one audience, so bold text in a secret counts only when there is none in the open."""
    runs = list(_spoken(tree, "bold"))
    if not runs:
        return ()
    secret = None if any(run.secret is None for run in runs) else runs[0].secret
    return (Action(" ".join(run.text for run in runs if run.secret == secret), secret),)


def _words(node: Node) -> str:
    if isinstance(node, str):
        return node
    if node.kind in ("roll", "mention"):
        return node.opener or node.value
    if node.kind in ("secret", "picture") or node.kind in _NOT_IN_CHARACTER:
        return " " if node.kind in BLOCKS else ""
    words = "".join(map(_words, spaced(node.children, is_block=node.kind in BLOCKS)))
    return f" {words.strip()} " if node.kind in BLOCKS else words
