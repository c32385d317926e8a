"""The outbox's tasks. Each sends all that is due, whether the sweep or an append queued it."""

from collections.abc import Callable
from datetime import timedelta
from threading import Semaphore

from celery import shared_task
from django.utils import timezone

from accounts.models import Letter
from games.models import ChannelMessage, Notice
from games.notices.account_mail import send_due_letters
from games.notices.mailing import send_due_mail

NOTICE_DAYS = 90
MESSAGE_DAYS = 3

# Each has only its share of the courier's threads, so that none can hold up another.
_letter_thread, _mail_threads, _discord_threads = Semaphore(1), Semaphore(2), Semaphore(3)


@shared_task(name="games.tasks.sweep_outbox")
def sweep_outbox() -> None:
    """Runs in the worker, so that the courier need not be up while nothing is due."""
    now = timezone.now()
    if Letter.objects.filter(due_at__lte=now).exists() or Notice.objects.filter(due_at__lte=now).exists():
        deliver_mail.apply_async(expires=10)
    if ChannelMessage.objects.filter(due_at__lte=now, webhook__is_gone=False).exists():
        deliver_to_discord.apply_async(expires=10)


@shared_task(name="games.tasks.deliver_mail", acks_late=False)
def deliver_mail() -> None:
    _unless_busy(_letter_thread, send_due_letters)
    _unless_busy(_mail_threads, send_due_mail)


@shared_task(name="games.tasks.deliver_to_discord", acks_late=False)
def deliver_to_discord() -> None:
    # Only the courier of a site with a webhook needs an HTTP client in its memory.
    from games.notices.discord.sending import send_due_messages

    _unless_busy(_discord_threads, send_due_messages)


@shared_task(name="games.tasks.tidy_notices")
def tidy_notices() -> None:
    now = timezone.now()
    Notice.objects.filter(at__lt=now - timedelta(days=NOTICE_DAYS)).delete()
    ChannelMessage.objects.filter(at__lt=now - timedelta(days=MESSAGE_DAYS)).delete()


def _unless_busy(threads: Semaphore, send: Callable[[], None]) -> None:
    """Calls `send` if a thread is free. Otherwise the busy threads will pick up the new rows."""
    if threads.acquire(blocking=False):
        try:
            send()
        finally:
            threads.release()
