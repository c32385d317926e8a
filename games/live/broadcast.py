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
    """Bare connections. Redis's client would take twice as long, on its own bookkeeping.

    Nobody waits for the answer, which only counts the listeners. It is read when the connection is next used.
    """

    def __init__(self, url: str) -> None:
        self._maker = ConnectionPool.from_url(url, socket_connect_timeout=1, socket_timeout=1)
        # Each with the number of answers that it has yet to read.
        self._idle: SimpleQueue[tuple[Any, int]] = SimpleQueue()

    def publish(self, channels: list[str], message: bytes) -> None:
        connection = self._connection()
        # On any error it disconnects itself.
        connection.send_packed_command([b"".join(_packed(each.encode(), message) for each in channels)])
        self._idle.put((connection, len(channels)))

    def _connection(self) -> Any:
        try:
            connection, unread = self._idle.get_nowait()
        except Empty:
            # Not `make_connection`, which stops at 100 and would count each one that an outage had cost.
            return self._maker.connection_class(**self._maker.connection_kwargs)
        try:
            for _ in range(unread):
                connection.read_response()
            # This raises if the broker has closed the connection since.
            connection.can_read()
        except RedisError as error:
            connection.disconnect()
            if not isinstance(error, BrokerConnectionError):
                logger.warning("Some open pages were not told of an earlier change: %s", error)
        return connection


def _packed(channel: bytes, message: bytes) -> bytes:
    return b"*3\r\n$7\r\nPUBLISH\r\n$%d\r\n%b\r\n$%d\r\n%b\r\n" % (
        len(channel),
        channel,
        len(message),
        message,
    )


@cache
def _broker(url: str, process: int) -> _Broker:
    """A forked process must not share its parent's connections."""
    return _Broker(url)
