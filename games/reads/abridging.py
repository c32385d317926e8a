"""Keeps a page of posts small, by leaving the dice and maps of some of its turns to be fetched on request."""

import re
from collections.abc import Iterable

from django.utils.safestring import mark_safe

from games.reads.posts import SeenPost
from games.rendering.board.turn_post import OPENING
from games.rendering.story import DICE

# About seven turns of a fight of ten on a map.
CHARACTERS_OF_WHOLE_TURNS = 100_000
_DICE = re.compile(f"{DICE}.*?</details>", re.DOTALL)


def abridge_turns(posts: Iterable[SeenPost]) -> None:
    """Leaves whole the first turn posts that fit, and at least one. Only what their reader sees counts."""
    size = 0
    for place, post in enumerate(each for each in posts if each.row.is_turn):
        size += len(post.html)
        if place and size > CHARACTERS_OF_WHOLE_TURNS:
            # A turn post ends with its maps.
            story, maps, _ = post.html.partition(OPENING)
            story, dice = _DICE.subn("", story)
            post.html = mark_safe(story)
            post.left_out = " and ".join(name for name, had in (("dice", dice), ("map", maps)) if had)
