"""How text and queries become Postgres's search terms."""

import textwrap
import unicodedata
from collections.abc import Iterable

from django.contrib.postgres.search import SearchQuery, SearchVector
from django.db.models import Expression, F, Func, TextField, Value

from games.markup import SPOILER_END, SPOILER_START

# A tsvector holds at most 1 MB, and positions only up to 16,383.
CHUNK_CHARACTERS = 10_000


def chunks(texts: Iterable[str]) -> list[str]:
    text = " ".join(" ".join(texts).split())
    if len(text) <= CHUNK_CHARACTERS:
        return [text] if text else []
    found: list[str] = []
    for chunk in textwrap.wrap(text, CHUNK_CHARACTERS, break_on_hyphens=False):
        in_spoiler = found and found[-1].rfind(SPOILER_START) > found[-1].rfind(SPOILER_END)
        found.append(SPOILER_START + chunk if in_spoiler else chunk)
    return found


def with_spoilers_shut(column: str) -> Func:
    """Builds SQL that replaces each spoiler in the column with "[spoiler]", for an excerpt."""
    spoiler = Value(f"({SPOILER_START}[^{SPOILER_END}]*{SPOILER_END}? *)+")
    return Func(
        F(column),
        spoiler,
        Value("[spoiler] "),
        Value("g"),
        function="regexp_replace",
        output_field=TextField(),
    )


def unaccented(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold())
    return text if text.isascii() else "".join(each for each in letters if not unicodedata.combining(each))


def vector(text: str) -> Expression:
    """Indexes English stems, and also the words as typed, for stop words and other languages."""
    plain = Value(unaccented(text))
    return SearchVector(plain, config="english") + SearchVector(plain, config="simple")


def query(phrase: str) -> SearchQuery:
    plain = unaccented(phrase)
    stems = SearchQuery(plain, config="english", search_type="phrase")
    return stems | SearchQuery(plain, config="simple", search_type="phrase")
