"""Notes which posts of a thread each user has been shown."""

from django.db import connection

from games.notices import hints
from games.reads.reader import Reader
from games.reads.unread import FirstUnread, first_unread_sql, posts_sql

# Of a mark. Past that, its shortest stretch counts as unread again.
MOST_STRETCHES = 100
# Every page of a thread runs it, so it is one statement, which locks and writes nothing if the mark stands.
# The stretch reaches back to the post before it, so that pages which follow each other join up.
# Someone who has been shown a turn's post knows that the turn is out.
_MARK_READ = """
    WITH place (user_id, campaign_id, thread) AS (
        VALUES (%s::bigint, %s::bigint, %s::text)
    ), page AS (
        SELECT int4multirange(int4range(coalesce((
            SELECT max(seq) + 1 FROM ({posts}) AS post WHERE campaign_id = %s AND thread = %s AND seq < %s
        ), 0), %s, '[]')) AS shown
    ), moved AS (
        INSERT INTO games_readmark AS mark (user_id, campaign_id, thread, shown)
        SELECT * FROM place, page WHERE NOT EXISTS (
            SELECT FROM games_readmark
            WHERE (user_id, campaign_id, thread) = (place.user_id, place.campaign_id, place.thread)
                AND shown @> page.shown
        )
        ON CONFLICT (user_id, campaign_id, thread) DO UPDATE SET shown = (
            SELECT range_agg(stretch) FROM (
                SELECT stretch FROM unnest(mark.shown + excluded.shown) AS stretch
                ORDER BY stretch && excluded.shown DESC, upper(stretch) - lower(stretch) DESC LIMIT %s
            ) AS longest
        )
        RETURNING thread
    ), told AS (
        UPDATE games_notice SET is_read = true
        WHERE user_id = (SELECT user_id FROM place) AND campaign_id = (SELECT campaign_id FROM place)
            AND kind = 'turn' AND post <@ (SELECT shown FROM page)
            AND NOT is_read AND EXISTS (SELECT FROM moved WHERE thread = 'game')
        RETURNING true
    )
    SELECT EXISTS (SELECT FROM told), ({first_unread})
"""
_MARK_UNREAD = """
    UPDATE games_readmark SET shown = shown - int4multirange(int4range(%s, NULL))
    WHERE (user_id, campaign_id, thread) = (%s, %s, %s)
"""


def mark_read(reader: Reader, thread: str, first: int, last: int) -> FirstUnread:
    """Marks the posts from `first` to `last`. Gives what was unread until then, which saves a query."""
    assert reader.user.pk is not None
    campaign, (posts, who) = reader.campaign.pk, posts_sql(reader.viewer)
    unread_sql, of_unread = first_unread_sql(reader)
    of_page = [*who, campaign, thread, first, last]
    with connection.cursor() as cursor:
        cursor.execute(
            _MARK_READ.format(posts=posts, first_unread=unread_sql),
            [reader.user.pk, campaign, thread, *of_page, MOST_STRETCHES, *of_unread],
        )
        has_read_notices, unread = cursor.fetchone()
    if has_read_notices:
        hints.hint_after_commit([reader.user.pk])
    return dict(unread)


def mark_unread(reader: Reader, thread: str, first: int) -> None:
    """Makes that post unread, and all that follow it."""
    with connection.cursor() as cursor:
        cursor.execute(_MARK_UNREAD, [first, reader.user.pk, reader.campaign.pk, thread])
