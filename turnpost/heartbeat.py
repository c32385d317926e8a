"""The signs of life that workers and beat leave in the broker, and the sign of a full disk."""

from contextlib import suppress
from functools import cache
from typing import Any

from celery.bootsteps import StartStopStep
from django.conf import settings
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

KEYS = {"worker": "turnpost:worker-alive", "beat": "turnpost:beat-alive"}
SECONDS_BETWEEN_BEATS = 2
SECONDS_UNTIL_MISSED = 10
DISK_FULL_KEY = "turnpost:disk-full"
SECONDS_TAKEN_FOR_FULL = 30


@cache
def _broker(url: str) -> Redis:
    # The one retry replaces a connection that was opened before the broker restarted.
    return Redis.from_url(url, socket_connect_timeout=1, socket_timeout=1, retry=Retry(NoBackoff(), 1))


def silent_processes() -> list[str]:
    """Raises RedisError if the broker cannot be asked."""
    return [name for name, key in KEYS.items() if not _broker(settings.REDIS_URL).exists(key)]


def has_tasks(queue: str) -> bool:
    """Whether any task waits in this Celery queue. It is False while the broker cannot be asked."""
    with suppress(RedisError):
        return bool(_broker(settings.REDIS_URL).llen(queue))
    return False


def note_full_disk() -> None:
    """The disk may be on Postgres's machine, where only a write that fails can tell of it."""
    with suppress(RedisError):
        _broker(settings.REDIS_URL).set(DISK_FULL_KEY, 1, ex=SECONDS_TAKEN_FOR_FULL)


def disk_was_just_full() -> bool:
    """Raises RedisError if the broker cannot be asked."""
    return bool(_broker(settings.REDIS_URL).exists(DISK_FULL_KEY))


def leave_sign(name: str) -> None:
    # Celery reports a lost broker itself.
    with suppress(RedisError):
        _broker(settings.REDIS_URL).set(KEYS[name], 1, ex=SECONDS_UNTIL_MISSED)


class Heartbeat(StartStopStep):
    """Beats while a worker takes tasks. It is not a task itself, so a long queue does not silence it."""

    requires = ("celery.worker.consumer.tasks:Tasks",)
    timer: Any = None

    def start(self, parent: Any) -> None:
        # The courier resolves no turn, so it must not answer for a worker that is down.
        if parent.app.conf.task_default_queue not in parent.app.amqp.queues.consume_from:
            return
        leave_sign("worker")
        self.timer = parent.timer.call_repeatedly(SECONDS_BETWEEN_BEATS, leave_sign, ["worker"])

    def stop(self, parent: Any) -> None:
        if self.timer:
            self.timer.cancel()
