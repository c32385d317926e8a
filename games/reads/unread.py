"""Which posts a reader has not been shown yet."""

from collections import defaultdict
from collections.abc import Sequence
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
Lookup = QuerySet[Post, tuple[int, str, int]]
# In seqs. A longer gap in a mark has a lookup of its own, which stops at the first post.
LONG_GAP = 1000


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
    return _looked_up(lookups)[reader.campaign.pk]


def _last_posts(reader: Reader) -> dict[str, int]:
    """A campaign that waits for a rebuild after an upgrade has none, so any seq may be a post."""
    return reader.campaign.last_posts or dict.fromkeys(reader.threads, reader.campaign.seq)


def _lookups(reader: Reader, marks: Marks, last_posts: dict[str, int]) -> list[Lookup]:
    """Returns queries that between them find each thread's first unread post, as far as `last_posts`."""
    long: list[Q] = []
    short: list[Q] = []
    for key in (each.id for each in reader.threads.values() if not each.archived):
        for start, end in _gaps(marks.get((reader.campaign.pk, key), ()), last_posts.get(key, 0)):
            # Threads besides the standard ones have few posts, and may be many.
            is_long = key in STANDARD and end - start > LONG_GAP
            (long if is_long else short).append(Q(thread=key, seq__range=(start, end)))
    if not (long or short):
        return []
    posts = without_bare_votes(reader, reader.posts).order_by("thread", "seq")
    rows = posts.values_list("campaign_id", "thread", "seq")
    shared = [rows.filter(reduce(or_, short)).distinct("thread")] if short else []
    return [*(rows.filter(each)[:1] for each in long), *shared]


def _looked_up(lookups: list[Lookup]) -> dict[int, FirstUnread]:
    firsts: dict[int, FirstUnread] = defaultdict(dict)
    if lookups:
        for campaign_id, thread, seq in sorted(lookups[0].union(*lookups[1:], all=True)):
            firsts[campaign_id].setdefault(thread, seq)
    return firsts


def _gaps(shown: Sequence[Range[int]], last: int) -> list[tuple[int, int]]:
    """The first and last seq of each stretch up to `last` that has not been shown."""
    starts = [1, *(each.upper or 0 for each in shown)]
    ends = [*(min((each.lower or 0) - 1, last) for each in shown), last]
    return [(start, end) for start, end in zip(starts, ends, strict=True) if start <= end]
