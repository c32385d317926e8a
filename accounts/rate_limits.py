"""Limits how fast one user may post, upload and so on."""

import logging
import math
import time
from functools import cache
from typing import Literal

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from limits import parse
from limits.storage import RedisStorage
from limits.strategies import MovingWindowRateLimiter
from redis import ConnectionPool, RedisError

from accounts.models import User

logger = logging.getLogger(__name__)

Kind = Literal["post", "preview", "campaign", "upload", "report", "download", "trial", "book", "rename"]

DOING: dict[Kind, str] = {
    "post": "posting",
    "preview": "previewing",
    "campaign": "starting campaigns",
    "upload": "uploading",
    "trial": "trying stages out",
    "report": "reporting posts",
    "download": "downloading your data",
    "book": "downloading books",
    "rename": "changing your username",
}
REDIS_TIMEOUT_SECONDS = 0.25


class TooFast(Exception):
    def __init__(self, kind: Kind, retry_after: int) -> None:
        super().__init__(f"You are {DOING[kind]} too fast. Try again in {_in_words(retry_after)}.")
        self.retry_after = retry_after


def check_rate(user: User | AnonymousUser, kind: Kind) -> None:
    """Counts one use, or raises TooFast. While Redis is down, everything is let through.

    All who are signed out count as one user.
    """
    if kind not in settings.RATE_LIMITS:
        return
    rate = parse(settings.RATE_LIMITS[kind])
    try:
        limiter = _limiter(settings.REDIS_URL)
        if limiter.hit(rate, kind, str(user.pk)):
            return
        free_at = limiter.get_window_stats(rate, kind, str(user.pk)).reset_time
    except RedisError as error:
        logger.warning("The %s rate limit was not checked, because Redis did not answer: %s", kind, error)
        return
    raise TooFast(kind, retry_after=max(1, math.ceil(free_at - time.time())))


@cache
def _limiter(url: str) -> MovingWindowRateLimiter:
    # redis-py reads the URL, because `limits` has a spelling of its own for unix sockets.
    pool = ConnectionPool.from_url(
        url, socket_timeout=REDIS_TIMEOUT_SECONDS, socket_connect_timeout=REDIS_TIMEOUT_SECONDS
    )
    return MovingWindowRateLimiter(RedisStorage("redis://", connection_pool=pool))


def _in_words(seconds: int) -> str:
    if seconds == 1:
        return "a second"
    return f"{seconds} seconds" if seconds <= 90 else f"{math.ceil(seconds / 60)} minutes"
