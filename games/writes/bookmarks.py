"""Keeps what a user has written but not sent."""

from django.utils import timezone

from accounts.models import User
from games.live.hints import hint_after_commit
from games.models import UnsentPost
from games.store import prepared

_FORGET = "DELETE FROM games_unsentpost WHERE (user_id, campaign_id, thread) = (%s, %s, %s) RETURNING true"


def save_unsent(
    user: User, campaign_id: int, thread: str, text: str, speaker: str = "", to: str = ""
) -> None:
    """With no text, forgets it."""
    if text.strip():
        unsent = UnsentPost(
            user=user,
            campaign_id=campaign_id,
            thread=thread,
            text=text,
            speaker=speaker,
            to=to,
            saved_at=timezone.now(),
        )
        UnsentPost.objects.bulk_create(
            [unsent],
            update_conflicts=True,
            unique_fields=["user", "campaign", "thread"],
            update_fields=["text", "speaker", "to", "saved_at"],
        )
    elif not prepared.run(_FORGET, [user.pk, campaign_id, thread]):
        return
    hint_after_commit(campaign_id, "unsent", user=user.pk)


def add_to_unsent(user: User, campaign_id: int, thread: str, text: str) -> None:
    kept = (
        UnsentPost.objects.filter(user=user, campaign_id=campaign_id, thread=thread).first() or UnsentPost()
    )
    save_unsent(user, campaign_id, thread, f"{kept.text}\n\n{text}".lstrip(), kept.speaker, kept.to)
