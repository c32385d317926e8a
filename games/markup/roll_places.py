"""Where each roll stands in a text, told by the words around it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.markup.document import Document, Node
from games.markup.words import words_of

NEAREST_WORDS = 12
_NEAREST_LETTERS = 1000
_ROLL = "\0"
_SENTENCE_END = re.compile(r"[\n.!?。]")


class Surroundings(NamedTuple):
    # The roll's own sentence, as far as the rolls on either side.
    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()
    # The sentences between it and the roll before.
    earlier: tuple[str, ...] = ()


def surroundings(document: Document) -> list[Surroundings]:
    """For each roll tag. One that stands alone has the last sentence, or that of the roll that it follows."""
    between = "".join(_flat(document.tree)).split(_ROLL)
    found: list[Surroundings] = []
    for number in range(len(document.rolls)):
        lead = between[number][-_NEAREST_LETTERS:]
        *sentences, before = map(words_of, _SENTENCE_END.split(lead))
        after = words_of(_SENTENCE_END.split(between[number + 1][:_NEAREST_LETTERS])[0])
        if not (before or after):
            before = next(filter(None, reversed(sentences)), found[-1].before if found else ())
        earlier = words_of(lead)[-2 * NEAREST_WORDS :]
        found.append(Surroundings(before[-NEAREST_WORDS:], after[:NEAREST_WORDS], earlier))
    return found


def _flat(nodes: Sequence[Node]) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, str):
            yield node
        elif node.kind == "roll":
            yield _ROLL
        else:
            yield from _flat(node.children)
