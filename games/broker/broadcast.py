"""Sends a message to groups of websockets, once the transaction has committed."""

import asyncio
import logging
from collections.abc import Iterable, Mapping

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction
from redis import RedisError

logger = logging.getLogger(__name__)

# A broker that hangs must not hold up a write. Pages catch up from their own cursors.
SECONDS_TO_SEND: float = 1


def broadcast_after_commit(groups: Iterable[str], message: Mapping[str, object]) -> None:
    if names := list(groups):
        transaction.on_commit(lambda: async_to_sync(_send)(names, dict(message)), robust=True)


async def _send(groups: list[str], message: dict[str, object]) -> None:
    layer = get_channel_layer()
    assert layer is not None
    try:
        async with asyncio.timeout(SECONDS_TO_SEND):
            for group in groups:
                await layer.group_send(group, message)
    except (RedisError, TimeoutError) as error:
        reason = str(error) or "the broker did not answer"
        logger.warning("The open pages of %s were not told of a change: %s", groups, reason)
