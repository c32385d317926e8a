"""Tells a user's open pages that their notices have changed."""

from collections.abc import Iterable

from games.broker.broadcast import broadcast_after_commit


def group_of(user_id: int) -> str:
    return f"notices.{user_id}"


def hint_after_commit(user_ids: Iterable[int]) -> None:
    broadcast_after_commit({group_of(each) for each in user_ids}, {"type": "hint"})
