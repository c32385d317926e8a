"""How far a worker has got with a transfer. Its transaction hides its rows, so this goes by the broker."""

from contextlib import suppress
from functools import cache

from django.conf import settings
from redis import Redis, RedisError

from games.models import Transfer

FORGOTTEN_AFTER_SECONDS = 600


class ProgressNotes:
    def __init__(self, transfer: Transfer) -> None:
        self._key = _key(transfer)
        self._percent = -1

    def __call__(self, done: int, total: int) -> None:
        if (percent := min(100, 100 * done // total)) != self._percent:
            self._percent = percent
            with suppress(RedisError):
                _broker(settings.REDIS_URL).set(self._key, percent, ex=FORGOTTEN_AFTER_SECONDS)


def percent_done(transfer: Transfer) -> int | None:
    """Returns the transfer's progress, or None until a worker has begun or while the broker is down."""
    if transfer.due_at is None:
        return 100
    with suppress(RedisError):
        if isinstance(noted := _broker(settings.REDIS_URL).get(_key(transfer)), bytes):
            return int(noted)
    return None


def _key(transfer: Transfer) -> str:
    return f"transfer:{transfer.pk}"


@cache
def _broker(url: str) -> Redis:
    return Redis.from_url(url, socket_timeout=1, socket_connect_timeout=1)
