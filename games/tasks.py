"""Celery's tasks. Each may run never, once or many times: the sweep finds whatever is still due."""

import random
import time
from datetime import timedelta
from functools import partial

from celery import shared_task
from django.core.management import call_command
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from games.appending.projector import VERSION, rebuild
from games.appending.writer import lock
from games.archives import transfer_task, transfers
from games.broker.worker_calls import gathering_calls
from games.models import Application, Campaign, Desk, Invitation, Receipt, Schedule, Trial
from games.notices import tasks as tasks_of_notices  # noqa: F401
from games.writes import expiry, resolving, schedule, seats, trials
from games.writes.task_failures import DEADLINE, OFFERS, REBUILD, TURN, attempt, campaigns_to_skip

# Long enough for the request's own message to have been handled, had it arrived.
GRACE = timedelta(seconds=2)
RECEIPT_DAYS = 7
SWEPT_AT_ONCE = 200
# Each that finds more than it can do calls again, so a crowd of deadlines fills any number of workers.
WORKERS_CALLED = 4
# A turn that somebody is waiting for gets a worker within this time, however many deadlines are due.
SECONDS_AT_A_STRETCH = 0.5
TURN_SECONDS = 300
REBUILD_SECONDS = 3000


@shared_task(soft_time_limit=TURN_SECONDS, time_limit=TURN_SECONDS + 10)
def work_on_turn(campaign_id: int, turn_seq: int, swept: bool = False) -> None:
    resolving.work_on_turn(campaign_id, turn_seq, swept=swept)


@shared_task(soft_time_limit=TURN_SECONDS, time_limit=TURN_SECONDS + 10)
def meet_deadline(campaign_id: int) -> None:
    _meet_deadline(campaign_id, swept=False)


@shared_task(soft_time_limit=TURN_SECONDS, time_limit=TURN_SECONDS + 10)
def meet_due_deadlines() -> None:
    """Meets deadlines for a moment, and then queues itself again if more are due."""
    until, due = time.monotonic() + SECONDS_AT_A_STRETCH, _due_campaigns(SWEPT_AT_ONCE)
    # Other workers have much the same list.
    random.shuffle(due)
    with gathering_calls() as calls:
        while due:
            _meet_deadline(due.pop(), swept=True)
            if time.monotonic() >= until:
                break
        if due:
            # Beat calls the courier every few seconds, which is often enough for a crowd.
            calls.clear()
    if due:
        meet_due_deadlines.apply_async(expires=10)


def _meet_deadline(campaign_id: int, swept: bool) -> None:
    meet = partial(schedule.meet_deadline, campaign_id)
    # If publishing killed its worker, the turn must still close, and reach the GM's desk.
    attempt(DEADLINE, campaign_id, meet, swept=swept, retry=partial(meet, False))


def _due_campaigns(most: int) -> list[int]:
    now = timezone.now()
    due = Schedule.objects.filter(
        Q(deadline_at__lte=now) | Q(remind_at__lte=now) | Q(ready_at__lt=now - GRACE)
    ).exclude(pk__in=campaigns_to_skip(DEADLINE))
    return list(due.order_by("deadline_at").values_list("pk", flat=True)[:most])


@shared_task
def refresh_projections(campaign_id: int) -> None:
    @transaction.atomic
    def rebuild_if_stale() -> None:
        if (campaign := lock(campaign_id)).projection_version != VERSION:
            # Celery cannot stop a task in the clerk, which has threads and no processes.
            rebuild(campaign, REBUILD_SECONDS)

    attempt(REBUILD, campaign_id, rebuild_if_stale, swept=True)


@shared_task
def slow_transfer(transfer_id: int) -> None:
    transfer_task.work_on_transfer(transfer_id)


@shared_task
def slow_trial(trial_id: int) -> None:
    trials.run_trial(trial_id)


@shared_task
def sweep() -> None:
    now = timezone.now()
    for trial_id in (
        Trial.objects.filter(due_at__lt=now - GRACE).order_by("due_at").values_list("pk", flat=True)[:2]
    ):
        slow_trial.apply_async((trial_id,), expires=10)
    for _ in _due_campaigns(WORKERS_CALLED):
        meet_due_deadlines.apply_async(expires=10)
    due = (
        Desk.objects.filter(due_at__lt=now - GRACE)
        .exclude(campaign__in=campaigns_to_skip(TURN))
        .order_by("due_at")
    )
    for campaign_id, turn_seq in due.values_list("campaign_id", "turn_seq")[:SWEPT_AT_ONCE]:
        work_on_turn.apply_async((campaign_id, turn_seq, True), expires=10)
    for transfer_id in transfer_task.overdue(now - GRACE):
        slow_transfer.apply_async((transfer_id,), expires=10)
    stale = Campaign.objects.filter(projection_version__lt=VERSION).exclude(pk__in=campaigns_to_skip(REBUILD))
    for campaign_id in stale.order_by("?").values_list("pk", flat=True)[:5]:
        refresh_projections.apply_async((campaign_id,), expires=10)


@shared_task
def tidy() -> None:
    now = timezone.now()
    Receipt.objects.filter(at__lt=now - timedelta(days=RECEIPT_DAYS)).delete()
    Invitation.objects.filter(expires_at__lt=now).delete()
    transfers.tidy_transfers()
    call_command("clearsessions")
    lapsed = Application.objects.filter(offer_ends_at__lte=now).exclude(campaign__status="archived")
    for campaign_id in set(lapsed.values_list("campaign_id", flat=True)):
        attempt(OFFERS, campaign_id, partial(seats.end_offers, campaign_id), swept=True)
    expiry.expire(now)
