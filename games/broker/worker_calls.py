"""Asks a worker for something. A row records the request, and a Celery message only speeds it up."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from celery import current_app
from django.db import transaction
from django.utils import timezone
from kombu.exceptions import OperationalError

from games.broker.hints import hint_after_commit
from games.models import Campaign, Desk

logger = logging.getLogger(__name__)

_gathered: ContextVar[set[str] | None] = ContextVar("gathered", default=None)


def queue_after_commit(task: str, *args: int) -> None:
    """Queues one of `games.tasks` once the transaction commits. If the broker is down, it is dropped."""

    def send() -> None:
        if not args and (gathered := _gathered.get()) is not None:
            gathered.add(task)
        else:
            _queue(task, args)

    transaction.on_commit(send, robust=True)


@contextmanager
def gathering_calls() -> Iterator[set[str]]:
    """Queues a task with no arguments, such as sending all due mail, only once, when the block ends."""
    tasks: set[str] = set()
    outer = _gathered.set(tasks)
    try:
        yield tasks
    finally:
        _gathered.reset(outer)
        for task in tasks:
            _queue(task, ())


def _queue(task: str, args: tuple[int, ...]) -> None:
    try:
        current_app.send_task(f"games.tasks.{task}", args)
    except OperationalError:
        logger.warning("The broker did not take %s, so it waits for the sweep.", task, exc_info=True)


def request_desk_work(desk: Desk, wanted: Desk.Wanted) -> None:
    desk.wanted, desk.due_at, desk.problem = wanted, timezone.now(), ""
    desk.save()
    queue_after_commit("work_on_turn", desk.campaign_id, desk.turn_seq)
    hint_after_commit(desk.campaign_id, "desk")


def clear_desk_request(desk: Desk) -> None:
    desk.wanted, desk.due_at = Desk.Wanted.NOTHING, None
    desk.save()
    hint_after_commit(desk.campaign_id, "desk")


def redraft(campaign: Campaign) -> None:
    for desk in Desk.objects.filter(
        campaign=campaign, turn_seq=campaign.turn_seq, wanted=Desk.Wanted.NOTHING
    ):
        request_desk_work(desk, Desk.Wanted.DRAFT)
