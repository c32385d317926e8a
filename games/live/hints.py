"""Tells open pages that something has changed."""

import logging
from collections.abc import Iterable
from typing import Literal

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction
from redis import RedisError

from engine.audience import Audience

logger = logging.getLogger(__name__)

Kind = Literal["log", "desk", "unsent"]


def group_of(campaign_id: int) -> str:
    return f"campaign.{campaign_id}"


def hint_after_commit(
    campaign_id: int, kind: Kind, audiences: Iterable[Audience] = (None,), *, user: int | None = None
) -> None:
    """For viewers in any of the audiences; with `user`, for that account's pages alone."""
    message = {"type": "hint", "kind": kind, "audiences": list(audiences), "user": user}

    def send() -> None:
        layer = get_channel_layer()
        assert layer is not None
        try:
            async_to_sync(layer.group_send)(group_of(campaign_id), message)
        except RedisError as error:
            logger.warning("Open pages of campaign %s were not told of a change: %s", campaign_id, error)

    transaction.on_commit(send, robust=True)
