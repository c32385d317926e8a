"""Marks notices as read."""

from accounts.models import User
from games.broker.notice_hints import hint_after_commit
from games.reads.notices import notices_of


def mark_read(user: User, first: int, last: int) -> None:
    """Marks a range of ids as read, so that a notice that arrives meanwhile stays unread."""
    if notices_of(user).filter(pk__gte=first, pk__lte=last, is_read=False).update(is_read=True):
        hint_after_commit([user.pk])
