"""Sends a message to groups of websockets, once the transaction has committed."""

import logging
import os
from collections.abc import Iterable, Mapping
from functools import cache
from queue import Empty, SimpleQueue
from typing import Any

import msgspec
from django.conf import settings
from django.db import transaction
from redis import ConnectionError as BrokerConnectionError
from redis import ConnectionPool, RedisError

logger = logging.getLogger(__name__)

# RedisPubSubChannelLayer's name for a group. Outside the web process, its own `group_send` would make
# an event loop and a connection for every message, which takes longer than the append that it tells of.
GROUP_CHANNEL = "asgi__group__{}"
# The layer's own MessagePack encoder sets up a large buffer for each message.
_serialize = msgspec.msgpack.Encoder().encode


def broadcast_after_commit(groups: Iterable[str], message: Mapping[str, object]) -> None:
    channels = [GROUP_CHANNEL.format(each) for each in groups]

    def send() -> None:
        try:
            _broker(settings.REDIS_URL, os.getpid()).publish(channels, _serialize(message))
        except RedisError as error:
            logger.warning("The open pages of %s were not told of a change: %s", channels, error)

    if channels:
        transaction.on_commit(send, robust=True)


class _Broker:
    """Bare connections. Redis's client would take twice as long, on its own bookkeeping."""

    def __init__(self, url: str) -> None:
        self._maker = ConnectionPool.from_url(url, socket_connect_timeout=1, socket_timeout=1)
        self._idle: SimpleQueue[Any] = SimpleQueue()

    def publish(self, channels: list[str], message: bytes) -> None:
        try:
            connection = self._idle.get_nowait()
        except Empty:
            connection = self._maker.make_connection()
        try:
            _publish(connection, channels, message)
        except BrokerConnectionError:
            # The broker may have closed it while it was idle. A hint that comes twice does no harm.
            _publish(connection, channels, message)
        finally:
            self._idle.put(connection)


def _publish(connection: Any, channels: list[str], message: bytes) -> None:
    try:
        connection.send_packed_command(
            connection.pack_commands(("PUBLISH", each, message) for each in channels)
        )
        for _ in channels:
            connection.read_response()
    except BaseException:
        # Answers may still be on their way. It connects again when it is next used.
        connection.disconnect()
        raise


@cache
def _broker(url: str, process: int) -> _Broker:
    """A forked process must not share its parent's connections."""
    return _Broker(url)
