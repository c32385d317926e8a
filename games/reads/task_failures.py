"""The failed background work that a GM, or the site's admin, is shown."""

from django.db.models import Q, QuerySet

from accounts.models import Letter
from games.models import Notice, TaskFailure
from games.reads.reader import Reader


def set_aside_in(reader: Reader) -> list[TaskFailure]:
    if not reader.viewer.is_gm:
        return []
    return list(TaskFailure.objects.filter(campaign=reader.campaign, retry_at=None))


def for_the_admin() -> QuerySet[TaskFailure]:
    return TaskFailure.objects.filter(Q(retry_at=None) | Q(campaign=None))


def mails_being_retried() -> int:
    return sum(
        outbox.objects.filter(due_at__isnull=False, failures__gt=0).count() for outbox in (Notice, Letter)
    )
