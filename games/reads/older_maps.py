"""Keeps a page of posts small, by leaving the maps of its older turns to be fetched on request."""

from collections.abc import Sequence

from django.http import Http404
from django.utils.safestring import SafeString, mark_safe

from games.reads.boards import NO_MAP
from games.reads.posts import SeenPost
from games.rendering.board.svg import with_faces
from games.rendering.board.turn_post import OPENING

# About ten maps of a small fight, or two with 50 tokens.
CHARACTERS_OF_MAPS = 40_000


def leave_out_older_maps(posts: Sequence[SeenPost]) -> None:
    """Keeps the newest maps that fit, and at least one post's. Only what their reader sees is counted."""
    size = 0
    for post in reversed(posts):
        if (start := _start_of_maps(post)) is not None:
            is_newest, size = not size, size + len(post.html) - start
            if size > CHARACTERS_OF_MAPS and not is_newest:
                post.html, post.lacks_its_maps = mark_safe(post.html[:start]), True


def maps_of(post: SeenPost) -> SafeString:
    if (start := _start_of_maps(post)) is None:
        raise Http404(NO_MAP)
    return with_faces(post.html[start:], post.row.campaign_id, post.reader.state.characters)


def _start_of_maps(post: SeenPost) -> int | None:
    """A turn post ends with its maps."""
    return post.html.index(OPENING) if post.row.is_turn and OPENING in post.html else None
