"""Keeps what a user has written but not sent."""

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from engine.refusal import Refusal
from games import markup
from games.broker.hints import hint_after_commit
from games.composing.composition import tidied
from games.models import UnsentPost
from games.reads.unsent import Box, Unsent, box_of_thread, kept_in

OUT_OF_CHARACTER = "ooc"


def save_unsent(box: Box, unsent: Unsent, displaced: Unsent | None = None) -> None:
    """Stores a box's text. A whisper's recipient is kept even before it has any text."""
    if not (unsent.text or (box.thread and unsent.to)):
        forget_unsent(box)
        return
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
    if kept.text:
        save_unsent(box, kept._replace(text=f"{kept.text}\n\n{as_private(text)}"), displaced)
    else:
        save_unsent(box, Unsent(text, OUT_OF_CHARACTER, "GM"))


def as_private(text: str, names: str = "") -> str:
    """Wraps `text` in [private]. Broken tags in it are escaped, or one might end the secret early."""
    try:
        markup.parse(tidied(text))
    except (markup.MarkupError, Refusal):
        text = markup.literal(text)
    return f"[private={names}]{text}[/private]" if names else f"[private]{text}[/private]"
