"""Splits prose into words, for comparing two versions of it."""

import re
from collections.abc import Iterable

# Chinese, Japanese and Korean are compared a character at a time, since a word may end anywhere.
_WORD = re.compile(r"[^\W\u2e80-\u9fff\uac00-\ud7af]+|\w")
_COMMON = re.compile(r"an?|the|i|my|it|its|he|his|she|her|and|then|to|for|of|at|on|in|with")


def words_of(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(text.casefold()))


def without_common_words(words: Iterable[str]) -> list[str]:
    """Leaves out the common words that any two sentences may share."""
    return [each for each in words if not _COMMON.fullmatch(each)]
