"""Finds posts by any text that the reader may see."""

import re

from django.contrib.postgres.search import SearchHeadline
from django.db.models import QuerySet
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from engine.names import name_key
from engine.refusal import Refusal
from games import limits
from games.models import Post, SearchRow
from games.reads.posts import visible_posts
from games.reads.reader import Reader
from games.store import search_words

_TERM = re.compile(r'(-?)(?:"([^"]*)"?|(\S+))')
# Control characters, so that the marks can be told from the text once it is escaped.
_START, _STOP = "\x02", "\x03"


def _terms(words: str) -> list[tuple[bool, str]]:
    """Splits a search into words and "quoted phrases". One with a leading minus is marked as unwanted."""
    found = _TERM.findall(name_key(words.replace("\0", " ")))
    terms = [(not minus, phrase or word) for minus, phrase, word in found if re.search(r"\w", phrase or word)]
    if not any(wanted for wanted, _ in terms):
        raise Refusal("Type a word to search for.")
    if len(terms) > limits.SEARCH_TERMS or len(words) > 500:
        raise Refusal(f"Search for at most {limits.SEARCH_TERMS} words or phrases, in 500 characters.")
    return terms


def _rows(reader: Reader) -> QuerySet[SearchRow]:
    return SearchRow.objects.seen_by(reader.viewer).filter(campaign=reader.campaign)


def matching_posts(reader: Reader, words: str) -> QuerySet[Post]:
    """Returns the posts that match. Terms match one by one, since each audience has its own rows."""
    posts = visible_posts(reader)
    for wanted, term in _terms(words):
        having = _rows(reader).filter(words=search_words.query(term)).values("post")
        posts = posts.filter(seq__in=having) if wanted else posts.exclude(seq__in=having)
    return posts


def excerpts(reader: Reader, words: str, posts: list[int]) -> dict[int, SafeString]:
    first, *others = (search_words.query(term) for wanted, term in _terms(words) if wanted)
    for other in others:
        first |= other
    shown = search_words.with_spoilers_shut("text")
    headline = SearchHeadline(
        shown, first, config="english", start_sel=_START, stop_sel=_STOP, max_words=45, max_fragments=1
    )
    rows = _rows(reader).filter(post__in=posts, words=first).annotate(excerpt=headline).order_by("-position")
    return {
        post: mark_safe(re.sub(f"{_START}(.*?){_STOP}", r"<mark>\1</mark>", escape(excerpt)))
        for post, excerpt in rows.values_list("post", "excerpt")
    }
