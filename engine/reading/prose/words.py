"""Cuts text into words, and finds the senses of each."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from engine.names import name_key
from engine.reading.prose.lexicon import DETERMINERS, GAP, MAX_GAP, forms_of, group, lexicon, stem

PREPOSITIONS = frozenset(
    [
        "at",
        "into",
        "onto",
        "on",
        "upon",
        "in",
        "to",
        "toward",
        "towards",
        "for",
        "against",
        "through",
        "with",
        "from",
        "of",
        "by",
        "over",
        "past",
        "behind",
        "beside",
        "near",
        "under",
        "across",
        "between",
        "around",
        "round",
        "off",
        "out",
        "up",
        "down",
        "inside",
        "among",
        "using",
        "via",
    ]
)
SMALL_WORDS = (
    DETERMINERS
    | PREPOSITIONS
    | frozenset(
        [
            "i",
            "me",
            "we",
            "us",
            "you",
            "he",
            "him",
            "she",
            "it",
            "they",
            "them",
            "is",
            "are",
            "am",
            "was",
            "were",
            "be",
            "been",
            "has",
            "have",
            "had",
            "and",
            "or",
            "but",
            "so",
            "not",
            "no",
            "that",
            "this",
            "these",
            "those",
            "who",
            "which",
            "as",
            "if",
            "then",
            "will",
            "can",
            "all",
            "any",
            "each",
            "one",
            "than",
            "more",
            "there",
        ]
    )
)
_WORD = re.compile(r"[^\W\d_]{1,2}\d+[^\W_]*|\d+(?:st|nd|rd|th|mm)\b|\d+|[^\W\d_]+(?:['’][^\W\d_]{1,2}\b)?")
_NOT = re.compile(r"(?:do|does|did|wo|ca|is|are|was|were|ai|has|have|had|could|would|should)n'?t|cannot")
_SPELT_OUT = {
    "im": "i am",
    "ive": "i have",
    "ill": "i will",
    "imma": "i will",
    "whos": "who is",
    "thats": "that is",
    "hes": "he is",
    "shes": "she is",
    "let's": "we should",
    "w": "with",
    "em": "them",
    "thru": "through",
}
_CONTRACTED = {"ll": "will", "d": "would", "m": "am", "re": "are", "ve": "have"}
_TAKES_IS = frozenset(
    ["he", "she", "it", "that", "who", "what", "there", "here", "where", "whoever", "whichever"]
)
_ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"]
_NUMBERS = [
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
]
_COUNTS = {word: count for count, word in enumerate(_NUMBERS, 1)} | {"twenty": 20, "dozen": 12, "fifty": 50}


@dataclass(eq=False, slots=True)
class Word:
    """`gap` is the text since the word before. A phrase's senses are on its first word, up to `last`."""

    text: str
    start: int
    end: int
    place: int
    gap: str = ""
    is_possessive: bool = False
    is_capital: bool = False
    is_mended: bool = False
    forms: frozenset[str] = frozenset()
    senses: set[str] = field(default_factory=set)
    last: int = 0
    # It is part of a longer phrase, or describes somebody, and so says nothing by itself.
    is_taken: bool = False

    @property
    def is_after_break(self) -> bool:
        return self.gap.strip(" '’#.") not in ("", "-") or ". " in self.gap or " - " in self.gap

    @property
    def number(self) -> int | None:
        return int(self.text) if self.text.isdecimal() and len(self.text) < 7 else _COUNTS.get(self.text)

    @property
    def ordinal(self) -> int | None:
        if self.text in _ORDINALS:
            return _ORDINALS.index(self.text) + 1
        return int(self.text[:-2]) if re.fullmatch(r"[0-9]{1,3}(st|nd|rd|th)", self.text) else None


def words_of(text: str, names: Collection[str] = ()) -> list[Word]:
    """`names` are the words of the names in play. A word that is nearly one of them is taken as a slip."""
    words: list[Word] = []
    end = 0
    for found in _WORD.finditer(text):
        gap, end = text[end : found.start()], found.end()
        parts, is_possessive = _spelt_out(_plain(found[0]))
        for part in parts:
            word = Word(_mended(part, names), *found.span(), len(words), gap, is_possessive)
            word.is_mended = word.text != part
            word.forms, word.last, word.is_capital = forms_of(word.text), word.place, found[0][0].isupper()
            words.append(word)
            gap = ""
    _find_senses(words)
    return words


@lru_cache(maxsize=4096)
def name_words(name: str) -> tuple[Word, ...]:
    """The words of a name or a description. A compound, such as “Frostblade”, has the senses of its parts."""
    words = words_of(re.sub(r"(?<=[a-z]{3})(?=[A-Z])|_", " ", name))
    for word in words:
        word.senses |= senses_of(word.text) or _senses_of_parts(word.text)
    return tuple(each for each in words if each.text not in SMALL_WORDS or each.senses - group("grammar"))


def senses_of(word: str) -> set[str]:
    """Of one word by itself."""
    phrases = lexicon().phrases
    return {sense for form in forms_of(word) for sense in phrases.get(form, {}).get((), ())}


def is_known(word: str) -> bool:
    return word in SMALL_WORDS or any(form in lexicon().phrases for form in forms_of(word))


def _senses_of_parts(word: str) -> set[str]:
    nouns = group("things") | group("magic") | group("people")
    for cut in range(2, len(word) - 2):
        if last := senses_of(word[cut:]) & nouns:
            first = senses_of(word[:cut]) & nouns if cut > 2 else set()
            if first or len(word) - cut > 3:
                return first | last
    return set()


def _plain(word: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", name_key(word)) if not unicodedata.combining(c))


def _spelt_out(word: str) -> tuple[list[str], bool]:
    if _NOT.fullmatch(word):
        return ["not"], False
    if word in _SPELT_OUT:
        return _SPELT_OUT[word].split(), False
    first, _, ending = word.partition("'")
    if ending in _CONTRACTED or (ending == "s" and first in _TAKES_IS):
        return [first, _CONTRACTED.get(ending, "is")], False
    return ([first], True) if ending == "s" else ([first + ending], False)


def _mended(word: str, names: Collection[str]) -> str:
    if not names or len(word) < 4 or word in names or is_known(word) or any(map(str.isdecimal, word)):
        return word
    slips = 1 if len(word) < 10 else 2
    near = process.extract(word, names, scorer=OSA.distance, score_cutoff=slips, limit=3)
    same_start = (each for each, _, _ in near if each[0] == word[0] and len(each) > 3)
    return next((each for each in same_start if stem(each) != stem(word)), word)


def _find_senses(words: Sequence[Word]) -> None:
    """The longest phrase at each word wins it. A thing that is named inside an act keeps its senses."""
    phrases, things = lexicon().phrases, group("things") | group("people")
    for word in words:
        found = [
            (covered, senses)
            for form in word.forms
            for rest, senses in phrases.get(form, {}).items()
            if (covered := next(_matches(words, word.place + 1, rest), None)) is not None
        ]
        longest = max((len(covered) for covered, _ in found), default=0)
        for covered, senses in found:
            if len(covered) == longest and (longest or not word.is_taken):
                word.senses |= senses
                word.last = max([word.last, *covered])
        if word.text.endswith("ed") and not longest:
            word.senses -= group("things")
        if longest:
            for covered, senses in found:
                for place in covered if len(covered) == longest else ():
                    words[place].is_taken = True
                    words[place].senses |= senses & {"idiom"}
            if word.senses <= group("acts") | group("options") | group("magic"):
                inside = {word.place}.union(*(covered for covered, _ in found))
                for each in (words[place] for place in inside):
                    each.senses |= senses_of(each.text) & things


def _matches(words: Sequence[Word], place: int, rest: tuple[str, ...]) -> Iterator[tuple[int, ...]]:
    """The places of the words that the rest of a phrase is found in."""
    if not rest:
        yield ()
    elif place < len(words) and not words[place].is_after_break:
        if rest[0] == GAP:
            for size in range(MAX_GAP + 2):
                between = words[place : place + size]
                if not any(each.is_after_break or each.text == "and" for each in between):
                    yield from _matches(words, place + size, rest[1:])
        elif rest[0] in words[place].forms:
            yield from ((place, *more) for more in _matches(words, place + 1, rest[1:]))
        elif words[place].text in DETERMINERS:
            yield from _matches(words, place + 1, rest)
