"""Tells open pages that something has changed."""

from collections.abc import Iterable
from typing import Literal

from engine.world.audience import Audience
from games.broker.broadcast import broadcast_after_commit

Kind = Literal["log", "desk", "unsent"]


def group_of(campaign_id: int) -> str:
    return f"campaign.{campaign_id}"


def hint_after_commit(
    campaign_id: int, kind: Kind, audiences: Iterable[Audience] = (None,), *, user: int | None = None
) -> None:
    """Tells the open pages of viewers in any of the audiences, or with `user`, just that account's."""
    message = {"type": "hint", "kind": kind, "audiences": list(audiences), "user": user}
    broadcast_after_commit([group_of(campaign_id)], message)
