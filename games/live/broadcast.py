"""Sends a message to groups of websockets, once the transaction has committed."""

import logging
from collections.abc import Iterable, Mapping
from functools import cache

from channels_redis.serializers import registry
from django.conf import settings
from django.db import transaction
from redis import Redis, RedisError

logger = logging.getLogger(__name__)

# RedisPubSubChannelLayer's name for a group. Outside the web process, its own `group_send` would make
# an event loop and a connection for every message, which takes longer than the append that it tells of.
GROUP_CHANNEL = "asgi__group__{}"
_serialize = registry.get_serializer("msgpack").serialize


def broadcast_after_commit(groups: Iterable[str], message: Mapping[str, object]) -> None:
    channels = [GROUP_CHANNEL.format(each) for each in groups]

    def send() -> None:
        try:
            for channel in channels:
                _broker(settings.REDIS_URL).publish(channel, _serialize(message))
        except RedisError as error:
            logger.warning("The open pages of %s were not told of a change: %s", channels, error)

    transaction.on_commit(send, robust=True)


@cache
def _broker(url: str) -> Redis:
    return Redis.from_url(url, socket_connect_timeout=1, socket_timeout=1)
