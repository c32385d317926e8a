"""Tells a user's open pages that their notices have changed."""

import logging
from collections.abc import Iterable

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction
from redis import RedisError

logger = logging.getLogger(__name__)


def group_of(user_id: int) -> str:
    return f"notices.{user_id}"


def hint_after_commit(user_ids: Iterable[int]) -> None:
    groups = {group_of(each) for each in user_ids}

    async def send() -> None:
        layer = get_channel_layer()
        assert layer is not None
        try:
            for group in groups:
                await layer.group_send(group, {"type": "hint"})
        except RedisError as error:
            logger.warning("Open pages were not told of a notice: %s", error)

    transaction.on_commit(lambda: async_to_sync(send)(), robust=True)
