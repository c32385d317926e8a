"""Sends a message to groups of websockets, once the transaction has committed."""

import asyncio
import logging
import os
from collections.abc import Iterable, Mapping
from functools import cache
from threading import Thread

from channels.layers import BaseChannelLayer, get_channel_layer
from django.db import transaction
from redis import RedisError

logger = logging.getLogger(__name__)

# A broker that hangs must not hold up a write. Pages catch up from their own cursors.
SECONDS_TO_SEND: float = 1


def broadcast_after_commit(groups: Iterable[str], message: Mapping[str, object]) -> None:
    def send() -> None:
        sending = _send(get_channel_layer(), names, dict(message))
        asyncio.run_coroutine_threadsafe(sending, _loop_of(os.getpid())).result()

    if names := list(groups):
        transaction.on_commit(send, robust=True)


@cache
def _loop_of(process: int) -> asyncio.AbstractEventLoop:
    """Starts the event loop that a process sends from. A fork needs its own, since threads are not copied.

    Channels keeps a connection for each loop, so `async_to_sync` would have a worker connect for every hint.
    """
    loop = asyncio.new_event_loop()
    Thread(target=loop.run_forever, name=f"hints of {process}", daemon=True).start()
    return loop


async def _send(layer: BaseChannelLayer | None, groups: list[str], message: dict[str, object]) -> None:
    assert layer is not None
    try:
        async with asyncio.timeout(SECONDS_TO_SEND):
            for group in groups:
                await layer.group_send(group, message)
    except (RedisError, TimeoutError) as error:
        reason = str(error) or "the broker did not answer"
        logger.warning("The open pages of %s were not told of a change: %s", groups, reason)
