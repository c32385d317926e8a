"""Stores the texts of posts for search. Postgres stems their words as it takes them."""

from collections.abc import Iterable

from django.db import connection
from msgspec import Struct

from engine.world.audience import Audience
from games.appending.inserting import as_json
from games.rendering.pieces import Piece
from games.store import search_words

# The ORM would compile an expression for each row, which adds over a tenth to an import.
_INSERT = """INSERT INTO games_searchrow (campaign_id, post, position, audience, text, words)
    SELECT %s, post, position, audience, text, to_tsvector(configs[1], plain)
        || coalesce(to_tsvector(configs[2], plain), '') || coalesce(to_tsvector(configs[3], plain), '')
    FROM json_to_recordset(%s)
        AS given (post int, position int, audience int[], text text, plain text, configs regconfig[])"""


class SearchText(Struct):
    """A `SearchRow` before it is stemmed. `plain` has its words, and `configs` are three at most."""

    post: int
    position: int
    audience: Audience
    text: str
    plain: str
    configs: list[str]


def search_texts(post: int, pieces: Iterable[Piece]) -> list[SearchText]:
    texts: dict[Audience, list[str]] = {}
    for piece in pieces:
        texts.setdefault(piece.audience, []).append(piece.text)
    found: list[SearchText] = []
    for audience, each in texts.items():
        for chunk in search_words.chunks(each):
            plain = search_words.as_indexed(chunk)
            found.append(SearchText(post, len(found), audience, chunk, plain, search_words.configs(plain)))
    return found


def insert_search_rows(campaign_id: int, texts: list[SearchText]) -> None:
    if texts:
        with connection.cursor() as cursor:
            cursor.execute(_INSERT, [campaign_id, as_json(texts)])
