"""What the name of a character or a thing says about it."""

import re
from functools import lru_cache

from engine.reading.prose.text.lexicon import group, lexicon
from engine.reading.prose.text.small_words import SMALL_WORDS
from engine.reading.prose.text.words import Word, senses_of, words_of


@lru_cache(maxsize=4096)
def name_words(name: str) -> tuple[Word, ...]:
    """The words that matter. A compound, such as “Frostblade”, has the senses of its parts."""
    words = words_of(re.sub(r"(?<=[a-z]{3})(?=[A-Z])|_", " ", name))
    for word in words:
        word.senses |= senses_of(word.text) or _senses_of_parts(word.text)
    return tuple(each for each in words if each.text not in SMALL_WORDS or each.senses - group("grammar"))


@lru_cache(maxsize=4096)
def things_in(name: str) -> frozenset[str]:
    """What a name says that it is, or has in it: a Spearman's Kit has a spear."""
    senses = {sense for word in name_words(name) for sense in word.senses}
    return group("things") & senses | {thing for each in senses for thing in lexicon().senses[each].has}


def _senses_of_parts(word: str) -> set[str]:
    nouns = group("things", "magic", "people")
    for cut in range(2, len(word) - 2):
        if last := senses_of(word[cut:]) & nouns:
            first = senses_of(word[:cut]) & nouns if cut > 2 else set()
            if first or len(word) - cut > 3:
                return first | last
    return set()
