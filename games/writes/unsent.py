"""Keeps what a user has written but not sent."""

from collections.abc import Iterable
from functools import reduce
from operator import add

from django.db import transaction
from django.db.models import Count, Sum, TextField
from django.db.models.functions import Cast
from django.utils import timezone

from accounts.models import User
from engine.refusal import Refusal
from games import limits, markup
from games.broker.hints import hint_after_commit
from games.composing.composition import tidied
from games.models import UnsentPost
from games.reads.unsent import Box, Unsent, box_of_thread, kept_in
from games.writes.quota import bytes_of

OUT_OF_CHARACTER = "ooc"
NO_ROOM = "Not saved: you have too much unsent text. Send or clear some, here or in other boxes."


def save_unsent(box: Box, unsent: Unsent, displaced: Unsent | None = None) -> bool:
    """Stores a box's text, and returns whether there was room. If not, what was stored before stays.

    A whisper's recipient is kept even before it has any text.
    """
    if not (unsent.text or (box.thread and unsent.to)):
        forget_unsent(box)
    elif _has_room(box, unsent, displaced):
        _store(box, unsent, displaced)
    else:
        return False
    return True


def size_of(parts: Iterable[str]) -> int:
    return sum(len(each.encode(errors="replace")) for each in parts)


def _has_room(box: Box, unsent: Unsent, displaced: Unsent | None) -> bool:
    if size_of(unsent) > limits.UNSENT_BYTES:
        return False
    columns: list[str | Cast] = [*Unsent._fields, Cast("displaced", TextField())]
    others = UnsentPost.objects.filter(user=box.user_id).exclude(box=box.key)
    held = others.aggregate(boxes=Count("box"), size=Sum(reduce(add, map(bytes_of, columns)), default=0))
    size = held["size"] + size_of([*unsent, *(displaced or ())])
    return bool(held["boxes"] < limits.UNSENT_BOXES_A_USER and size <= limits.UNSENT_BYTES_A_USER)


def _store(box: Box, unsent: Unsent, displaced: Unsent | None = None) -> None:
    row = UnsentPost(
        user_id=box.user_id,
        box=box.key,
        campaign_id=box.campaign_id,
        thread=box.thread,
        displaced=list(displaced or ()),
        saved_at=timezone.now(),
        **unsent._asdict(),
    )
    UnsentPost.objects.bulk_create(
        [row],
        update_conflicts=True,
        unique_fields=["user", "box"],
        update_fields=[*Unsent._fields, "displaced", "saved_at"],
    )
    _tell_open_pages(box)


def forget_unsent(box: Box) -> None:
    deleted, _ = UnsentPost.objects.filter(user=box.user_id, box=box.key).delete()
    if deleted:
        _tell_open_pages(box)


def _tell_open_pages(box: Box) -> None:
    if box.thread and box.campaign_id:
        hint_after_commit(box.campaign_id, "unsent", user=box.user_id)


def save_late(box: Box, unsent: Unsent) -> None:
    """Saves text that arrives late, and keeps what was saved meanwhile as the displaced text."""
    before = kept_in(box).unsent
    save_unsent(box, unsent, None if before.text in unsent.text else before)


@transaction.atomic
def add_to_unsent(user: User, campaign_id: int, thread: str, text: str) -> None:
    """Adds text to a thread's composer. Its readers are not known, so it is marked for the GM alone."""
    box = box_of_thread(user.pk, campaign_id, thread)
    kept, displaced = kept_in(box)
    # This is its only copy, so it is stored whether or not there is room.
    if kept.text:
        _store(box, kept._replace(text=f"{kept.text}\n\n{as_private(text)}"), displaced)
    else:
        _store(box, Unsent(text, OUT_OF_CHARACTER, "GM"))


def as_private(text: str, names: str = "") -> str:
    """Wraps `text` in [private]. Broken tags in it are escaped, or one might end the secret early."""
    try:
        markup.parse(tidied(text))
    except (markup.MarkupError, Refusal):
        text = markup.literal(text)
    return markup.private(text, names)
