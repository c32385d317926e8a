"""Each user's place: what they have read, and what they have written but not sent."""

from django.utils import timezone

from accounts.models import User
from games.live.hints import hint_after_commit
from games.models import ReadMark, UnsentPost
from games.notices.marking import mark_turns_read


def mark_read(user: User, campaign_id: int, thread: str, seq: int) -> None:
    """Only ever forwards, so that looking something up does not make later posts unread."""
    if ReadMark.objects.filter(user=user, campaign_id=campaign_id, thread=thread, seq__gte=seq).exists():
        return
    ReadMark.objects.bulk_create(
        [ReadMark(user=user, campaign_id=campaign_id, thread=thread, seq=seq)],
        update_conflicts=True,
        unique_fields=["user", "campaign", "thread"],
        update_fields=["seq"],
    )
    if thread == "game":
        mark_turns_read(user, campaign_id, seq)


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
    elif not UnsentPost.objects.filter(user=user, campaign_id=campaign_id, thread=thread).delete()[0]:
        return
    hint_after_commit(campaign_id, "unsent", user=user.pk)


def add_to_unsent(user: User, campaign_id: int, thread: str, text: str) -> None:
    kept = (
        UnsentPost.objects.filter(user=user, campaign_id=campaign_id, thread=thread).first() or UnsentPost()
    )
    save_unsent(user, campaign_id, thread, f"{kept.text}\n\n{text}".lstrip(), kept.speaker, kept.to)
