"""The words of a post that stand for its action."""

import re
from collections.abc import Sequence

from engine.world.audience import GM_ONLY, Audience, shared
from games import limits, markup
from games.rendering.prose import scope_of

_SENTENCE = re.compile(r".+?(?:[.!?…]+[\"'”’]*(?=\s)|$)", re.MULTILINE)


def excerpt(
    source: str,
    audiences: Sequence[Audience],
    marks: Sequence[tuple[int, int]] = (),
    readers: Audience = GM_ONLY,
) -> str:
    """The marked sentences as plain text, or with no marks all, less what any of `readers` may not read."""
    kept = ["\n" if each == "\n" else "\0" for each in source]
    for each in markup.in_character(source):
        if shared(audiences[scope_of(each.secret)], readers) == readers:
            kept[each.start : each.end] = source[each.start : each.end]
    text = "".join(kept)
    sentences = (
        text[found.start() : found.end()]
        for found in _SENTENCE.finditer(text.replace("\0", " "))
        if not marks or any(start < found.end() and found.start() < end for start, end in marks)
    )
    # Where markup was, there is a space only if two words would otherwise run together.
    words = " ".join(re.sub(r"(?<=[^\s\0“‘(])\0+(?=\w)", " ", " ".join(sentences)).replace("\0", "").split())
    return words if len(words) <= limits.ACTION_CHARACTERS else f"…{words[1 - limits.ACTION_CHARACTERS :]}"
