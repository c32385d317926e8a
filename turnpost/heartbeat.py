"""The sign of life that workers leave in the broker."""

from contextlib import suppress
from functools import cache
from typing import Any

from celery.bootsteps import StartStopStep
from django.conf import settings
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

KEY = "turnpost:worker-alive"
SECONDS_BETWEEN_BEATS = 2
SECONDS_UNTIL_MISSED = 10


@cache
def _broker(url: str) -> Redis:
    # The one retry replaces a connection that was opened before the broker restarted.
    return Redis.from_url(url, socket_connect_timeout=1, socket_timeout=1, retry=Retry(NoBackoff(), 1))


def a_worker_is_alive() -> bool:
    """Raises RedisError if the broker cannot be asked."""
    return bool(_broker(settings.REDIS_URL).exists(KEY))


def _beat() -> None:
    # The worker reports a lost broker itself.
    with suppress(RedisError):
        _broker(settings.REDIS_URL).set(KEY, 1, ex=SECONDS_UNTIL_MISSED)


class Heartbeat(StartStopStep):
    """Beats while a worker takes tasks. It is not a task itself, so a long queue does not silence it."""

    requires = ("celery.worker.consumer.tasks:Tasks",)
    timer: Any = None

    def start(self, parent: Any) -> None:
        # The courier resolves no turn, so it must not answer for a worker that is down.
        if parent.app.conf.task_default_queue not in parent.app.amqp.queues.consume_from:
            return
        _beat()
        self.timer = parent.timer.call_repeatedly(SECONDS_BETWEEN_BEATS, _beat)

    def stop(self, parent: Any) -> None:
        if self.timer:
            self.timer.cancel()
