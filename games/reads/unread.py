"""Which posts a reader has not been shown yet."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_

from django.db.models import Q, QuerySet
from psycopg.types.range import Range

from engine.world.thread import STANDARD
from games.models import Post, ReadMark
from games.reads.posts import without_bare_votes
from games.reads.reader import Reader

# The first unread post of each thread that has one.
FirstUnread = dict[str, int]
# By campaign and thread, the stretches of seqs that a user has been shown, in order.
Marks = dict[tuple[int, str], Sequence[Range[int]]]


def marks_of(readers: Sequence[Reader]) -> Marks:
    """Returns the read marks of these readers, who must all be the same user."""
    if not readers or readers[0].user.pk is None:
        return {}
    rows = ReadMark.objects.filter(user=readers[0].user.pk, campaign__in=[e.campaign.pk for e in readers])
    return {(key, thread): shown for key, thread, shown in rows.values_list("campaign_id", "thread", "shown")}


def first_unread(readers: Sequence[Reader]) -> list[FirstUnread]:
    """Returns each reader's first unread post by thread, in two queries for any number of campaigns."""
    marks = marks_of(readers)
    firsts = _looked_up([each for reader in readers for each in _lookups(reader, marks, _last_posts(reader))])
    return [firsts[reader.campaign.pk] for reader in readers]


def unread_beside(reader: Reader, marks: Marks, thread: str, top: int) -> FirstUnread:
    """What a page of `thread` that begins at the post `top` points to: earlier posts, and other threads."""
    lookups = _lookups(reader, marks, _last_posts(reader) | {thread: top - 1})
    return _looked_up(list(lookups))[reader.campaign.pk]


def _last_posts(reader: Reader) -> dict[str, int]:
    """By thread, a seq that none of its posts comes after."""
    return dict.fromkeys(reader.threads, reader.campaign.seq)


def _lookups(reader: Reader, marks: Marks, last_posts: dict[str, int]) -> Iterator[QuerySet[Post]]:
    """Yields queries that between them find each thread's first unread post, as far as `last_posts`."""
    posts, others = without_bare_votes(reader, reader.posts), []
    for key in (each.id for each in reader.threads.values() if not each.archived):
        gaps = _gaps(marks.get((reader.campaign.pk, key), ()), last_posts.get(key, 0))
        wanted = [Q(thread=key, seq__range=gap) for gap in gaps]
        if key in STANDARD:
            yield from (posts.filter(each).order_by("seq")[:1] for each in wanted)
        else:
            others += wanted
    # The other threads are short and may be many, so they share one lookup.
    if others:
        yield posts.filter(reduce(or_, others)).order_by("thread", "seq").distinct("thread")


def _looked_up(lookups: list[QuerySet[Post]]) -> dict[int, FirstUnread]:
    firsts: dict[int, FirstUnread] = defaultdict(dict)
    if rows := [each.values_list("campaign_id", "thread", "seq") for each in lookups]:
        for campaign_id, thread, seq in sorted(rows[0].union(*rows[1:], all=True)):
            firsts[campaign_id].setdefault(thread, seq)
    return firsts


def _gaps(shown: Sequence[Range[int]], last: int) -> list[tuple[int, int]]:
    """The first and last seq of each stretch up to `last` that has not been shown."""
    starts = [1, *(each.upper or 0 for each in shown)]
    ends = [*(min((each.lower or 0) - 1, last) for each in shown), last]
    return [(start, end) for start, end in zip(starts, ends, strict=True) if start <= end]
