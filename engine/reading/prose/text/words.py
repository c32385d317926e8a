"""Cuts text into words, and finds the senses of each."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from rapidfuzz import process
from rapidfuzz.distance import OSA

from engine.english import ORDINALS
from engine.names import name_key
from engine.reading.prose.text.lexicon import (
    BASE_OF,
    GAP,
    MAX_GAP,
    Phrases,
    forms_of,
    group,
    kinds_of,
    lexicon,
    stem,
)
from engine.reading.prose.text.small_words import AUXILIARIES, DETERMINERS, SMALL_WORDS, word_set

# A model's code such as "N13", an ordinal, a number, or letters with any contraction.
_WORD = re.compile(r"[^\W\d_]{1,2}\d+[^\W_]*|\d+(?:st|nd|rd|th|mm)\b|\d+|[^\W\d_]+(?:['’][^\W\d_]{1,2}\b)?")
_NOT = re.compile(r"(?:do|does|did|wo|ca|is|are|was|were|ai|has|have|had|could|would|should)n'?t|cannot")
_SPELT_OUT = {
    **{"im": "i am", "ive": "i have", "ill": "i will", "imma": "i will", "let's": "we will"},
    **{"whos": "who is", "thats": "that is", "hes": "he is", "shes": "she is"},
    **{"w": "with", "em": "them", "thru": "through", "til": "until"},
}
_CONTRACTED = {"ll": "will", "d": "would", "m": "am", "re": "are", "ve": "have"}
_TAKES_IS = word_set("he she it that who what there here where whoever whichever")
_NUMBERS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_ORDINAL_OF = {word: count for count, word in enumerate(ORDINALS, 1)}
_NUMBER_OF = {word: count for count, word in enumerate(_NUMBERS.split(), 1)} | {"twenty": 20, "dozen": 12}
# No English word or name is longer, and the stemmer's cost grows with it.
MAX_LETTERS = 40


@dataclass(eq=False, slots=True)
class Word:
    """`gap` is the text since the word before. A phrase's senses are on its first word, up to `last`."""

    text: str
    start: int
    end: int
    place: int
    gap: str = ""
    is_after_break: bool = False
    is_possessive: bool = False
    is_capital: bool = False
    is_mended: bool = False
    forms: frozenset[str] = frozenset()
    senses: set[str] = field(default_factory=set)
    # What it would mean if the phrase that it opens were not one.
    lesser_senses: set[str] = field(default_factory=set)
    last: int = 0
    # It is inside a phrase, or describes somebody, and so is no act by itself.
    is_taken: bool = False
    # The name of a move that it is part of.
    title: str = ""

    @property
    def number(self) -> int | None:
        return int(self.text) if self.text.isdecimal() and len(self.text) < 7 else _NUMBER_OF.get(self.text)

    @property
    def ordinal(self) -> int | None:
        digits = re.fullmatch(r"([0-9]{1,3})(st|nd|rd|th)", self.text)
        return int(digits[1]) if digits else _ORDINAL_OF.get(self.text)

    @property
    def may_be_a_verb(self) -> bool:
        """Of a word that follows its subject."""
        is_inflected = self.text.endswith(("s", "ed", "ly")) and self.text not in SMALL_WORDS
        return (
            is_inflected or self.text in AUXILIARIES or self.text in BASE_OF or self.text in ("just", "then")
        )


def words_of(text: str, names: Collection[str] = ()) -> list[Word]:
    """`names` are the words of the names in play. A word that is nearly one of them is taken as a slip."""
    words: list[Word] = []
    end = 0
    for found in _WORD.finditer(text):
        gap, end = text[end : found.start()], found.end()
        parts, is_possessive = _spelt_out(_plain(found[0][:MAX_LETTERS]))
        if found[0] == "HE" and not text.isupper():
            parts = ["high", "explosive"]
        for part in parts:
            word = Word(_mended(part, names), *found.span(), len(words), gap, _is_a_break(gap), is_possessive)
            word.is_capital, word.is_mended = found[0][0].isupper(), word.text != part
            word.forms, word.last, gap = forms_of(word.text), word.place, ""
            words.append(word)
    for word in words:
        _find_senses(words, word)
    for first, second in pairwise(words):
        # A laser sword is no laser.
        if first.senses & kinds_of("gun") and second.senses & kinds_of("blade") and not second.is_after_break:
            first.senses -= kinds_of("gun")
    return words


def senses_of(word: str) -> set[str]:
    """Of one word by itself."""
    phrases = lexicon().phrases
    return {sense for form in forms_of(word) for sense in phrases.get(form, {}).get((), ())}


def is_known(word: str) -> bool:
    return word in SMALL_WORDS or any(form in lexicon().phrases for form in forms_of(word))


def _is_a_break(gap: str) -> bool:
    return gap.strip(" '’#.*_") not in ("", "-") or ". " in gap or " - " in gap


def _plain(word: str) -> str:
    letters = unicodedata.normalize("NFD", name_key(word))
    return "".join(each for each in letters if not unicodedata.combining(each)) or word


def _spelt_out(word: str) -> tuple[list[str], bool]:
    """The words of a contraction, and whether it is a possessive."""
    if _NOT.fullmatch(word):
        return ["not"], False
    if re.fullmatch(r"x[0-9]+", word):
        return [word[1:], "times"], False
    if word in _SPELT_OUT:
        return _SPELT_OUT[word].split(), False
    first, _, ending = word.partition("'")
    if ending in _CONTRACTED or (ending == "s" and first in _TAKES_IS):
        return [first, _CONTRACTED.get(ending, "is")], False
    return ([first], True) if ending == "s" else ([first + ending], False)


def _mended(word: str, names: Collection[str]) -> str:
    if not names or len(word) < 4 or word in names or is_known(word) or not word.isalpha():
        return word
    slips = 1 if len(word) < 8 else 2
    for spelling in word, word.removesuffix("s").removesuffix("e"):
        for name, distance, _ in process.extract(spelling, names, scorer=OSA.distance, score_cutoff=slips):
            # Two slips make many a real word of another, unless they are only of order or doubling.
            is_near = distance < 2 or len(word) > 9 or set(name) == set(word)
            is_telling = len(name) > 4 or (len(name) == 4 and senses_of(name).isdisjoint(group("acts")))
            if is_near and is_telling and name[0] == word[0]:
                return word if stem(name) == stem(word) else name
    return word


def phrases_at(words: Sequence[Word], word: Word, phrases: Phrases) -> list[tuple[tuple[int, ...], set[str]]]:
    """Each phrase that opens with the word: the places of its other words, and the lists that have it."""
    return [
        (covered, names)
        for form in word.forms
        for rest, names in phrases.get(form, {}).items()
        if (covered := next(_matches(words, word.place + 1, rest), None)) is not None
    ]


def _find_senses(words: Sequence[Word], word: Word) -> None:
    """The longest phrase that opens with a word wins it. A word inside an act's phrase is still a noun."""
    found = phrases_at(words, word, lexicon().phrases)
    longest = max((len(covered) for covered, _ in found), default=0)
    if not longest:
        alone = set() if word.is_taken else senses_of(word.text)
        word.senses |= alone - group("things") if word.text.endswith("ed") else alone
        return
    winners = [(covered, senses) for covered, senses in found if len(covered) == longest]
    is_idiom = any("idiom" in senses for _, senses in winners)
    nouns = group("things", "people", "places") | kinds_of("part")
    for covered, senses in winners:
        word.senses |= {"idiom"} if is_idiom else senses
        word.last = max(word.last, *covered)
        for each in (words[place] for place in covered):
            each.is_taken = True
            each.senses |= {"idiom"} if is_idiom else set()
        if not is_idiom and senses.isdisjoint(nouns):
            word.lesser_senses = senses_of(word.text) & group("acts", "magic") - word.senses
            for each in word, *(words[place] for place in covered):
                each.senses |= senses_of(each.text) & nouns


def _matches(words: Sequence[Word], place: int, rest: tuple[str, ...]) -> Iterator[tuple[int, ...]]:
    """The places of the words that the rest of a phrase is found in."""
    if not rest:
        yield ()
    elif place < len(words) and not words[place].is_after_break:
        if rest[0] == GAP:
            for skipped in range(place, min(place + MAX_GAP + 1, len(words))):
                if words[skipped].is_after_break:
                    break
                yield from _matches(words, skipped, rest[1:])
                if words[skipped].text == "and":
                    break
        elif rest[0] in words[place].forms:
            yield from ((place, *more) for more in _matches(words, place + 1, rest[1:]))
        elif words[place].text in DETERMINERS and words[place - 1].text not in DETERMINERS - {
            "my",
            "his",
            "her",
        }:
            yield from _matches(words, place + 1, rest)
