"""How text and queries become Postgres's search terms.

Words are found here, since Postgres's parser would take `sabre/buckler` for a path and a Chinese sentence for
one word. Postgres stems them, indexes them and matches phrases. It needs no extension.
"""

import re
from collections.abc import Iterable, Iterator
from functools import reduce
from operator import add, or_
from typing import NamedTuple

from django.contrib.postgres.search import SearchQuery, SearchVector
from django.db.models import Expression, Value

from engine.names import name_key
from games.markup import SPOILER_END, SPOILER_START
from games.markup.writing_systems import ACCENTS, UNSPACED, folded

# A tsvector holds positions only up to 16,383, and at most 255 of them for one word.
CHUNK_CHARACTERS = 10_000
# Where each letter is a word, or more stemmers each add every word again.
SHORT_CHUNK_CHARACTERS = 2_000

# A letter of a script without spaces is a word by itself, so a search in one is a phrase.
_WORD = re.compile(rf"(?P<letter>[{UNSPACED}])[{ACCENTS}]*+|(?:[^\W_{UNSPACED}]++|[{ACCENTS}]++)++")
_ASCII_WORD = re.compile(r"[a-z0-9]+")
# Curly quotes and dashes are no part of a word, so they leave an English text on the quick path.
_OTHER_LETTER = re.compile(rf"[^\0-\x7f](?<=[\w{UNSPACED}{ACCENTS}])")
_UNSPACED = re.compile(f"[{UNSPACED}]")
_TERM = re.compile(r'(-?)(?:"([^"]*)"?|(\S+))')
_PLAIN_MARKS = str.maketrans("\0«»„「」", ' """""')
# Stands for the punctuation between two such letters, so that no phrase runs across it.
_STOP = "xstopx"
_HEBREW, _ARABIC = re.compile("[א-ת]"), re.compile("[ء-ي]")
# Our own configuration: English stems, with no stop word dropped. Other scripts pass through as they are.
_EVERY_WORD = "english_every_word"
_STEMMERS = {"russian": re.compile("[а-я]", re.I), "arabic": _ARABIC}
# "The", "and", "in" and the like are joined to the front of a word.
_HEBREW_PREFIXES = ("ה", "ו", "ב", "ל", "מ", "ש", "כ", "וה", "וב", "ול", "ומ", "מה", "שה", "שב", "כש")
_ARABIC_PREFIXES = ("ال", "و", "ب", "ل", "ف", "وال", "بال", "فال", "كال", "لل")


class Word(NamedTuple):
    plain: str
    start: int
    end: int


def words_in(text: str) -> Iterator[Word]:
    letter_end = None
    for found in _WORD.finditer(text):
        start, end = found.span()
        if found["letter"] and letter_end and text[letter_end:start].strip(f" {SPOILER_START}{SPOILER_END}"):
            yield Word(_STOP, letter_end, start)
        letter_end = end if found["letter"] else None
        if plain := folded(found[0]):
            yield Word(plain, start, end)


def as_indexed(text: str) -> str:
    """The text's words, folded, with a space between each."""
    if text.isascii() or not _OTHER_LETTER.search(text):
        return " ".join(_ASCII_WORD.findall(text.lower()))
    return " ".join(word.plain for word in words_in(text))


def chunks(texts: Iterable[str]) -> list[str]:
    """Splits a text into rows, at the end of a sentence where there is one near."""
    text = " ".join(" ".join(texts).split())
    is_dense = _UNSPACED.search(text) or len(stemmers(text)) > 1
    size = SHORT_CHUNK_CHARACTERS if is_dense else CHUNK_CHARACTERS
    found: list[str] = []
    start = 0
    while start < len(text):
        end = start + size
        if end < len(text):
            ends = (text.rfind(mark, start + size // 2, end) + 1 for mark in ("。", ". ", "，", "、", " "))
            end = next(filter(None, ends), end)
        in_spoiler = found and found[-1].rfind(SPOILER_START) > found[-1].rfind(SPOILER_END)
        found.append((SPOILER_START if in_spoiler else "") + text[start:end].strip())
        start = end
    return found


def stemmers(text: str) -> list[str]:
    """The languages to stem a text in, by the names that Postgres and Snowball both give them."""
    return ["english", *(name for name, letter in _STEMMERS.items() if letter.search(text))]


def configs(text: str) -> list[str]:
    """The names of Postgres's configurations to index a text with. Each adds every word again."""
    return [_EVERY_WORD, *stemmers(text)[1:]]


def vector(text: str) -> Expression:
    plain = as_indexed(text)
    return reduce(add, (SearchVector(Value(plain), config=each) for each in configs(plain)))


def spellings(phrase: str) -> list[str]:
    """The phrase as it is indexed, and with each prefix that its script may join to it."""
    plain = as_indexed(phrase)
    prefixes = _HEBREW_PREFIXES if _HEBREW.match(plain) else _ARABIC_PREFIXES if _ARABIC.match(plain) else ()
    return [prefix + plain for prefix in ("", *prefixes)]


def terms(words: str) -> list[tuple[bool, str]]:
    """Splits a search into words and "quoted phrases". One with a leading minus is marked as unwanted."""
    found = _TERM.findall(name_key(words.translate(_PLAIN_MARKS)))
    return [(not minus, phrase or word) for minus, phrase, word in found if as_indexed(phrase or word)]


def query(phrase: str) -> SearchQuery:
    typed = spellings(phrase)
    asked = [*((each, _EVERY_WORD) for each in typed[1:]), *((typed[0], each) for each in configs(typed[0]))]
    return reduce(or_, (SearchQuery(text, config=config, search_type="phrase") for text, config in asked))
