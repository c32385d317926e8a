"""Runs a campaign's background work so that one that always fails is set aside, and holds up no other."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta

from django.core.exceptions import PermissionDenied
from django.db import connection, transaction
from django.db.models import F, Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from accounts.models import User
from games.appending.notices import notify
from games.appending.writer import Writer, lock
from games.broker.worker_calls import clear_desk_request, redraft
from games.models import Desk, Notice, TaskFailure
from games.outages import is_disk_full, is_outage
from games.reads.reader import reader_of
from games.store.advisory_lock import advisory_lock
from games.writes import retrying

logger = logging.getLogger(__name__)

TURN = "Resolving the turn"
DEADLINE = "Meeting the deadline"
REBUILD = "Rebuilding the campaign's pages"
OFFERS = "Passing on an offered seat"
MAIL = "Sending mail"
DISCORD = "Posting to Discord"

MAX_FAILURES = 5
# More, because a worker may die through no fault of its task.
MAX_DEATHS = 10
SET_ASIDE = "The turn could not be resolved because of a fault in Turnpost. The site's log has the details."
DIED = "The worker died"
# A task that has just committed, and called for this one, may not have let go yet.
SECONDS_TO_WAIT = 0.25


def attempt(
    task: str,
    campaign_id: int,
    work: Callable[[], object],
    *,
    swept: bool = False,
    retry: Callable[[], object] | None = None,
) -> None:
    """Runs `work` under the campaign's advisory lock, and records or clears its failure.

    What the sweep sends counts as failed before it starts, since it may kill its worker. What somebody has
    just asked for is spared that write, and is tried even if it has been set aside.
    The sweep runs `retry` in place of work that has failed before.
    """
    with advisory_lock(f"campaign {campaign_id}", seconds_to_wait=0 if swept else SECONDS_TO_WAIT) as is_ours:
        if not is_ours:
            return
        if swept:
            failure = _failure_of(task, campaign_id)
            if retry and failure.pk:
                work = retry
            if not _count_attempt(failure, campaign_id):
                return
        try:
            work()
        except Exception as error:
            if swept and is_disk_full(error):
                TaskFailure.objects.filter(campaign_id=campaign_id, task=task).update(
                    failures=F("failures") - 1
                )
            if is_outage(error):
                raise
            logger.exception("%s failed in campaign %s.", task, campaign_id)
            if (
                _note(_failure_of(task, campaign_id), described(error), more=not swept).failures
                >= MAX_FAILURES
            ):
                set_aside(task, campaign_id)
        else:
            TaskFailure.objects.filter(campaign_id=campaign_id, task=task).delete()


def campaigns_to_skip(task: str) -> QuerySet[TaskFailure, int]:
    """Returns the ids of the campaigns in which the sweep must not run this task now."""
    resting = TaskFailure.objects.filter(Q(retry_at=None) | Q(retry_at__gt=timezone.now()), task=task)
    return resting.filter(campaign__isnull=False).values_list("campaign_id", flat=True)


def described(error: BaseException) -> str:
    return type(error).__qualname__


def note_failure(task: str, error: BaseException | str) -> None:
    """Records a failure of a site-wide task. It is never set aside, because every campaign needs it."""
    _note(_failure_of(task, None), error if isinstance(error, str) else described(error))


def give_up(task: str, campaign_id: int, failures: int, error: str) -> None:
    """Records the last failure of work that counts its own tries, and sets it aside."""
    fields = {"failures": failures, "error": error, "failed_at": timezone.now()}
    TaskFailure.objects.update_or_create(fields, campaign_id=campaign_id, task=task)
    set_aside(task, campaign_id)


def set_aside(task: str, campaign_id: int) -> None:
    """Stops retrying a task and tells the GMs. The row is marked first, as the rest may fail too."""
    waiting = TaskFailure.objects.filter(campaign_id=campaign_id, task=task, retry_at__isnull=False)
    is_news = waiting.update(retry_at=None)
    with transaction.atomic():
        campaign = lock(campaign_id)
        if task == TURN:
            for desk in Desk.objects.filter(campaign=campaign, due_at__isnull=False):
                desk.problem = SET_ASIDE
                clear_desk_request(desk)
        if is_news:
            writer = Writer(campaign)
            notify(writer, "desk", writer.state.gms(), f"{task} kept failing, and has been set aside.")


@transaction.atomic
def try_again(user: User, task_id: int, campaign_id: int | None = None) -> None:
    """Clears a failure, so that the sweep retries the task. Only an admin may omit the campaign."""
    if not (reader_of(user, campaign_id).viewer.is_gm if campaign_id else user.is_staff):
        raise PermissionDenied("Only the GM, or the site's admin, may have a task tried again.")
    failure = get_object_or_404(TaskFailure, Q(campaign_id=campaign_id) if campaign_id else Q(), pk=task_id)
    if failure.campaign_id and failure.task == TURN:
        redraft(lock(failure.campaign_id))
    if failure.campaign_id and failure.task == MAIL:
        given_up = Notice.objects.filter(campaign_id=failure.campaign_id, failures__gte=retrying.MAX_FAILURES)
        given_up.update(failures=0, due_at=timezone.now())
    failure.delete()


def _count_attempt(failure: TaskFailure, campaign_id: int) -> bool:
    """Counts an attempt as failed before it starts, and returns whether the task may run now."""
    if failure.pk and (failure.retry_at is None or failure.retry_at > timezone.now()):
        return False
    is_excused = failure.error == DIED and failure.failed_at < _postgres_started_at()
    if failure.failures >= MAX_DEATHS and not is_excused:
        set_aside(failure.task, campaign_id)
        return False
    _note(failure, DIED, more=not is_excused)
    return True


def _postgres_started_at() -> datetime:
    """Returns when Postgres started, so that an attempt cut off by an outage is not counted."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_postmaster_start_time()")
        started_at: datetime = cursor.fetchone()[0]
    return started_at


def _failure_of(task: str, campaign_id: int | None) -> TaskFailure:
    """Returns the task's row, or an unsaved one if it has not failed."""
    known_by = {"campaign_id": campaign_id, "task": task}
    return TaskFailure.objects.filter(**known_by).first() or TaskFailure(**known_by)


def _note(failure: TaskFailure, error: str, *, more: bool = True) -> TaskFailure:
    if more:
        failure.failures += 1
    failure.error, failure.failed_at = error, timezone.now()
    if not failure.is_set_aside:
        failure.retry_at = failure.failed_at + timedelta(seconds=2 ** min(failure.failures, MAX_FAILURES))
    failure.save()
    return failure
