"""Each user's place: what they have read, and what they have written but not sent."""

from django.db import connection
from django.utils import timezone

from accounts.models import User
from games.live.hints import hint_after_commit
from games.models import UnsentPost
from games.notices import hints
from games.store import prepared

# Every page of a thread runs it, so it is one statement, which locks and writes nothing if the mark stands.
# Someone who has read the game thread that far knows that those turns are out.
_MARK_READ = """
    WITH moved AS (
        INSERT INTO games_readmark AS mark (user_id, campaign_id, thread, seq)
        SELECT %(user)s, %(campaign)s, %(thread)s, %(seq)s
        WHERE NOT EXISTS (
            SELECT FROM games_readmark
            WHERE (user_id, campaign_id, thread) = (%(user)s, %(campaign)s, %(thread)s) AND seq >= %(seq)s
        )
        ON CONFLICT (user_id, campaign_id, thread) DO UPDATE SET seq = greatest(mark.seq, excluded.seq)
        RETURNING thread
    )
    UPDATE games_notice SET is_read = true
    WHERE user_id = %(user)s AND campaign_id = %(campaign)s AND kind = 'turn' AND post <= %(seq)s
        AND NOT is_read AND EXISTS (SELECT FROM moved WHERE thread = 'game')
"""
_FORGET = "DELETE FROM games_unsentpost WHERE (user_id, campaign_id, thread) = (%s, %s, %s) RETURNING true"


def mark_read(user: User, campaign_id: int, thread: str, seq: int) -> None:
    """Only ever forwards, so that looking something up does not make later posts unread."""
    names: dict[str, int | str] = {"user": user.pk, "campaign": campaign_id, "thread": thread, "seq": seq}
    with connection.cursor() as cursor:
        cursor.execute(_MARK_READ, names)
        if cursor.rowcount:
            hints.hint_after_commit([user.pk])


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
