"""Folds a run of bookkeeping in a thread into one line."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import unescape
from itertools import groupby

from games.reads.posts import SeenPost
from games.rendering.plain_text import excerpt_of
from games.rendering.post import BOOKKEEPING

# One post of this many lines takes little more room than its fold would.
MOST_LINES_UNFOLDED = 3
PREVIEW_CHARACTERS = 140
PREVIEW_LINES = 8
# A line's kind, and its text as far as its first tag.
_LINE = re.compile(r'class="line line-(\w+)[^>]*>([^<]*)')


@dataclass
class Run:
    """Posts in a row. It counts only the lines that their reader sees."""

    posts: list[SeenPost]
    is_bookkeeping: bool

    @property
    def lines(self) -> int:
        return sum(len(_LINE.findall(post.html)) for post in self.posts)

    @property
    def is_folded(self) -> bool:
        return self.is_bookkeeping and (len(self.posts) > 1 or self.lines > MOST_LINES_UNFOLDED)

    @property
    def preview(self) -> str:
        lines = [line for post in self.posts for line in _LINE.findall(post.html)]
        texts = [text for kind, text in lines if kind == "change"] or [text for _, text in lines]
        return excerpt_of(unescape(" ".join(texts[:PREVIEW_LINES])), PREVIEW_CHARACTERS)


def runs_of(posts: Sequence[SeenPost]) -> Iterator[Run]:
    return (Run(list(run), kind) for kind, run in groupby(posts, is_bookkeeping))


def is_bookkeeping(post: SeenPost) -> bool:
    """A roll that was made for its own sake, or on a table, is news and stays in sight."""
    if not post.html.startswith(BOOKKEEPING):
        return False
    kinds = {kind for kind, _ in _LINE.findall(post.html)}
    is_a_roll = "result" in kinds or ("roll" in kinds and "change" not in kinds)
    return not is_a_roll
