"""The outbox's tasks. Each sends all that is due, whether beat or an append queued it."""

from collections.abc import Callable
from datetime import timedelta
from threading import Semaphore

from celery import shared_task
from django.utils import timezone

from games.models import ChannelMessage, Notice
from games.notices.account_mail import send_due_letters
from games.notices.mailing import send_due_mail

NOTICE_DAYS = 90
MESSAGE_DAYS = 3

# Each has only its share of the courier's threads, so that none can hold up another.
_letter_thread, _mail_threads, _discord_threads = Semaphore(1), Semaphore(2), Semaphore(3)


@shared_task(name="games.tasks.deliver_mail", acks_late=False)
def deliver_mail() -> None:
    _unless_busy(_letter_thread, send_due_letters)
    _unless_busy(_mail_threads, send_due_mail)


@shared_task(name="games.tasks.deliver_to_discord", acks_late=False)
def deliver_to_discord() -> None:
    if not ChannelMessage.objects.exists():
        return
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
