"""Settles the blank space around blocks and secrets, so that a hidden secret leaves no gap behind."""

from collections.abc import Iterable

from games.markup.document import Node
from games.markup.tags import BLOCKS
from games.markup.tree import merged


def spaced(nodes: Iterable[Node], *, is_block: bool) -> list[Node]:
    """Drops the line ends that a block's own margins stand for."""
    result = without_gaps(nodes, trim=is_block)
    shown = [index for index, node in enumerate(result) if not _is_secret(node)]
    for place, index in enumerate(shown):
        text = result[index]
        if not isinstance(text, str):
            continue
        if place > 0 and _is_block(result[shown[place - 1]]):
            text = text.lstrip(" ").removeprefix("\n").removeprefix("\n")
        if place + 1 < len(shown) and _is_block(result[shown[place + 1]]):
            text = text.rstrip(" ").removesuffix("\n").removesuffix("\n")
        result[index] = text
    return result


def without_gaps(nodes: Iterable[Node], *, trim: bool) -> list[Node]:
    """Of the gaps around a run of secrets keeps only the widest, and puts it before them."""
    result: list[Node] = []
    secrets: list[Node] = []
    words = gap = ""
    widest = _width(gap)
    at_start = True
    for node in nodes:
        if _is_secret(node):
            secrets.append(node)
            continue
        if isinstance(node, str):
            body = node.lstrip()
            lead = node[: len(node) - len(body)]
            if _width(lead) > widest:
                gap, widest = lead, _width(lead)
            if not body:
                continue
        result += [words + ("" if trim and at_start else gap), *secrets]
        secrets, at_start = [], False
        if isinstance(node, str):
            words = body.rstrip()
            gap = body[len(words) :]
        else:
            result.append(node)
            words = gap = ""
        widest = _width(gap)
    result += [words + ("" if trim else gap), *secrets]
    return list(merged(result))


def _width(gap: str) -> tuple[int, int]:
    return gap.count("\n"), len(gap)


def _is_secret(node: Node) -> bool:
    return not isinstance(node, str) and node.kind == "secret"


def _is_block(node: Node) -> bool:
    return not isinstance(node, str) and node.kind in BLOCKS
