"""Each user's place: what they have read, and what they have written but not sent."""

from django.db.models import F, Value
from django.db.models.functions import Greatest
from django.utils import timezone

from accounts.models import User
from games.live.hints import hint_after_commit
from games.models import ReadMark, UnsentPost


def mark_read(user: User, campaign_id: int, thread: str, seq: int) -> None:
    """Only ever forwards, so that looking something up does not make later posts unread."""
    marks = ReadMark.objects.filter(user=user, campaign_id=campaign_id, thread=thread)
    if not marks.update(seq=Greatest(F("seq"), Value(seq))):
        mark = ReadMark(user=user, campaign_id=campaign_id, thread=thread, seq=seq)
        ReadMark.objects.bulk_create([mark], ignore_conflicts=True)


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
