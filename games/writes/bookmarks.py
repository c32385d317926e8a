"""Each user's place: what they have read, and what they have written but not sent."""

from django.utils import timezone

from accounts.models import User
from games.live.hints import hint_after_commit
from games.models import UnsentPost
from games.notices import hints
from games.store import prepared

# Every page of a thread runs it, so it is one statement, which locks and writes nothing if the mark stands.
# Someone who has read the game thread that far knows that those turns are out.
_MARK_READ = """
    WITH reached (user_id, campaign_id, thread, seq) AS (
        VALUES (%s::bigint, %s::bigint, %s::text, %s::integer)
    ), moved AS (
        INSERT INTO games_readmark AS mark (user_id, campaign_id, thread, seq)
        SELECT * FROM reached WHERE NOT EXISTS (
            SELECT FROM games_readmark
            WHERE (user_id, campaign_id, thread) = (reached.user_id, reached.campaign_id, reached.thread)
                AND seq >= reached.seq
        )
        ON CONFLICT (user_id, campaign_id, thread) DO UPDATE SET seq = greatest(mark.seq, excluded.seq)
        RETURNING thread
    )
    UPDATE games_notice SET is_read = true
    WHERE user_id = (SELECT user_id FROM reached) AND campaign_id = (SELECT campaign_id FROM reached)
        AND kind = 'turn' AND post <= (SELECT seq FROM reached)
        AND NOT is_read AND EXISTS (SELECT FROM moved WHERE thread = 'game')
    RETURNING true
"""
_FORGET = "DELETE FROM games_unsentpost WHERE (user_id, campaign_id, thread) = (%s, %s, %s) RETURNING true"


def mark_read(user: User, campaign_id: int, thread: str, seq: int) -> None:
    """Only ever forwards, so that looking something up does not make later posts unread."""
    if prepared.run(_MARK_READ, [user.pk, campaign_id, thread, seq]):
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
