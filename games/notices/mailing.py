"""Sends the mail that is due. No transaction is open while the mail server is being talked to."""

import logging
from collections.abc import Sequence
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from allauth.account.models import EmailAddress
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.time_zones import known_time_zones
from games.models import MailChoice, Notice
from games.notices import letters
from games.notices.choices import DIGEST_HOUR, choices_of, confirmed_address
from games.notices.smtp import settle_refusal
from games.outages import is_outage
from games.reads.notices import as_seen_by
from games.store.advisory_lock import advisory_lock
from games.writes import task_failures
from games.writes.retrying import next_try

logger = logging.getLogger(__name__)

# How soon another courier looks at a mail that one has taken, in case that one has died.
LEASE = timedelta(seconds=10)


def send_due_mail() -> None:
    _pass_over_the_unreachable()
    while batch := _take_batch():
        with advisory_lock(f"mail {batch[0].pk}") as is_ours:
            try:
                if is_ours:
                    _send(batch)
            except Exception as error:
                if is_outage(error):
                    raise
                _note_failure(batch, error)


def next_digest(user: User, now: datetime) -> datetime:
    zone = ZoneInfo(user.time_zone if user.time_zone in known_time_zones() else "UTC")
    local = now.astimezone(zone)
    day = local.date() if local.hour < DIGEST_HOUR else local.date() + timedelta(days=1)
    return datetime.combine(day, time(DIGEST_HOUR), zone)


@transaction.atomic
def _pass_over_the_unreachable() -> None:
    """Settles at one go the notices of all who have no confirmed address, as guests and many players do."""
    reachable = EmailAddress.objects.filter(user=OuterRef("user"), verified=True)
    due = Notice.objects.filter(~Exists(reachable), due_at__lte=timezone.now())
    # Waiting for rows that someone is marking as read could deadlock.
    Notice.objects.filter(pk__in=due.select_for_update(skip_locked=True, no_key=True)).update(due_at=None)


@transaction.atomic
def _take_batch() -> list[Notice]:
    """Leases what goes into one mail: a user's digest, or their notices of one post."""
    now = timezone.now()
    due = Notice.objects.filter(due_at__lte=now).select_related("user")
    # The user's row is locked too, so that two workers cannot each take half of a digest.
    first = due.select_for_update(skip_locked=True, no_key=True).order_by("due_at", "pk").first()
    if first is None:
        return []
    same_mail = due.filter(user=first.user, in_digest=first.in_digest).order_by("pk")
    if not first.in_digest:
        same_mail = same_mail.filter(campaign_id=first.campaign_id, post=first.post)
    batch = list(same_mail) if first.in_digest or first.post else [first]
    _rows(batch).update(due_at=now + LEASE)
    return batch


def _send(batch: list[Notice]) -> None:
    user, is_digest = batch[0].user, batch[0].in_digest
    address = confirmed_address(user) if user.is_active else None
    if address is None:
        _rows(batch).update(due_at=None)
        return
    choices = choices_of(user)
    wanted = [each for each in batch if choices[each.kind] != MailChoice.When.NEVER]
    daily = [each for each in wanted if each.is_daily or choices[each.kind] == MailChoice.When.DAILY]
    held = [] if is_digest else daily
    _rows(held).update(in_digest=True, due_at=next_digest(user, timezone.now()))
    if news := [each for each in as_seen_by(user, wanted) if each.row not in held and each.is_news]:
        (letters.digest if is_digest else letters.letter)(user, address, news).send()
    _rows([each for each in batch if each not in held]).update(due_at=None)


def _note_failure(batch: list[Notice], error: Exception) -> None:
    failures = min(each.failures for each in batch) + 1
    for_good = settle_refusal(error)
    due_at = None if for_good else next_try(failures)
    logger.warning(
        "Mail to user %s failed, and %s: %r",
        batch[0].user_id,
        "will be tried again" if due_at else "is given up",
        error,
        exc_info=not isinstance(error, OSError),
    )
    _rows(batch).filter(in_digest=batch[0].in_digest).update(failures=failures, due_at=due_at)
    if due_at is None and not for_good:
        for campaign_id in {each.campaign_id for each in batch}:
            task_failures.give_up(task_failures.MAIL, campaign_id, failures, task_failures.described(error))


def _rows(notices: Sequence[Notice]) -> QuerySet[Notice]:
    return Notice.objects.filter(pk__in=[each.pk for each in notices])
