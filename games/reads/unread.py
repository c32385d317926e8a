"""Which posts a reader has not been shown yet."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from django.db import connection

from engine.audience import Viewer
from games.models import Post
from games.reads.reader import Reader

# The first unread post of each thread that has one.
FirstUnread = dict[str, int]

# One look into the index for each gap in the mark, however long the thread is.
_FIRST_UNREAD = """
    SELECT coalesce(json_object_agg(name, first), '{{}}') FROM (
        SELECT name, min(found.seq) AS first
        FROM unnest(ARRAY['game', 'ooc']) AS name, unnest('{{[0,)}}'::int4multirange - coalesce((
            SELECT shown FROM games_readmark WHERE (user_id, campaign_id, thread) = (%s, %s, name)
        ), '{{}}')) AS gap, LATERAL (
            SELECT seq FROM ({posts}) AS post
            WHERE campaign_id = %s AND thread = name
                AND seq >= lower(gap) AND seq < coalesce(upper(gap), 2147483647)
            ORDER BY seq LIMIT 1
        ) AS found
        GROUP BY name
    ) AS firsts
"""


@lru_cache(maxsize=256)
def posts_sql(viewer: Viewer) -> tuple[str, tuple[Any, ...]]:
    """A subquery for the posts that the viewer may see."""
    return Post.objects.seen_by(viewer).values("campaign_id", "thread", "seq").query.sql_with_params()


def first_unread_sql(reader: Reader) -> tuple[str, list[Any]]:
    """A subquery whose one value is a `FirstUnread`."""
    (posts, who), campaign = posts_sql(reader.viewer), reader.campaign.pk
    return _FIRST_UNREAD.format(posts=posts), [reader.user.pk or 0, campaign, *who, campaign]


def first_unread(readers: Sequence[Reader]) -> list[FirstUnread]:
    """One query, for any number of campaigns."""
    if not readers:
        return []
    parts = [first_unread_sql(reader) for reader in readers]
    rows = ", ".join(f"({place}, ({sql}))" for place, (sql, _) in enumerate(parts))
    with connection.cursor() as cursor:
        cursor.execute(f"VALUES {rows} ORDER BY 1", [value for _, values in parts for value in values])
        return [found for _, found in cursor.fetchall()]
