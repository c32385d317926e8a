"""Notes which posts of a thread each user has been shown."""

from django.db.models import Expression, F, Func, QuerySet, Subquery
from django.db.models.functions import Coalesce

from games.broker import notice_hints
from games.models import Notice, Post, ReadMark
from games.models.pending import StretchesField
from games.reads.posts import visible_posts, without_bare_votes
from games.reads.reader import Reader
from games.reads.unread import Marks, marks_of

# When a mark has more, its shortest stretch counts as unread again.
MOST_STRETCHES = 100


def mark_read(reader: Reader, thread: str, first: int, last: int, marks: Marks | None = None) -> None:
    """Marks the posts from `first` to `last` as read. `marks` are the reader's, if the caller has them."""
    assert reader.user.pk is not None
    shown = (marks_of([reader]) if marks is None else marks).get((reader.campaign.pk, thread))
    if shown is None:
        empty = ReadMark(user_id=reader.user.pk, campaign=reader.campaign, thread=thread, shown="{}")
        ReadMark.objects.bulk_create([empty], ignore_conflicts=True)
    begun = next((each for each in shown or () if first in each), None)
    if begun and last in begun:
        return
    mark = _mark(reader, thread)
    mark.update(
        shown=F("shown") + _stretch(first if begun else _after_previous(reader, thread, first), last + 1)
    )
    if shown and len(shown) >= MOST_STRETCHES:
        _drop_shortest(mark, keeping=last)
    _read_notices(reader, thread, first, last)


def _after_previous(reader: Reader, thread: str, post: int) -> Expression:
    """A stretch reaches back to the post before it, so that pages which follow each other join up."""
    earlier = without_bare_votes(reader, visible_posts(reader, thread=thread, seq__lt=post))
    return Coalesce(Subquery(earlier.order_by("-seq").values("seq")[:1]) + 1, 0)


def mark_unread(reader: Reader, thread: str, first: int) -> None:
    """Makes that post unread, and all that follow it."""
    _mark(reader, thread).update(shown=F("shown") - _stretch(first, None))


def _mark(reader: Reader, thread: str) -> QuerySet[ReadMark]:
    return ReadMark.objects.filter(user=reader.user.pk, campaign=reader.campaign, thread=thread)


def _stretch(start: Expression | int | None, end: int | None) -> Func:
    """Builds the SQL range of seqs from `start` up to but not including `end`. None is no bound."""
    return Func(
        start, end, template="int4multirange(int4range(%(expressions)s))", output_field=StretchesField()
    )


def _drop_shortest(mark: QuerySet[ReadMark], keeping: int) -> None:
    others = [each for each in mark.get().shown if keeping not in each]
    others.sort(key=lambda each: each.upper - each.lower, reverse=True)
    for each in others[MOST_STRETCHES - 1 :]:
        mark.update(shown=F("shown") - _stretch(each.lower, each.upper))


def _read_notices(reader: Reader, thread: str, first: int, last: int) -> None:
    """Marks as read the notices of the turns and followed posts that the reader has been shown."""
    assert reader.user.pk is not None
    notices = Notice.objects.filter(
        user=reader.user.pk, campaign=reader.campaign, kind__in=[Notice.Kind.TURN, Notice.Kind.POST]
    )
    shown = Post.objects.filter(campaign=reader.campaign, thread=thread, seq__range=(first, last))
    if notices.filter(post__in=shown.values("seq"), is_read=False).update(is_read=True):
        notice_hints.hint_after_commit([reader.user.pk])
