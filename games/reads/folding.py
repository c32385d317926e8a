"""Folds a run of bookkeeping in a thread into one line."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from games.reads.posts import SeenPost
from games.rendering.plain_text import clipped, plain_text
from games.rendering.post import BOOKKEEPING

# One post of this many lines takes little more room than its fold would.
MOST_LINES_UNFOLDED = 3
PREVIEW_CHARACTERS = 140


@dataclass
class Run:
    """Posts in a row. It counts only the lines that their reader sees."""

    posts: list[SeenPost]
    is_bookkeeping: bool

    @property
    def lines(self) -> int:
        return sum(post.html.count('class="line ') for post in self.posts)

    @property
    def is_folded(self) -> bool:
        return self.is_bookkeeping and (len(self.posts) > 1 or self.lines > MOST_LINES_UNFOLDED)

    @property
    def preview(self) -> str:
        texts = (plain_text(post.html) for post in self.posts[:MOST_LINES_UNFOLDED])
        return clipped(" ".join(" ".join(texts).split()), PREVIEW_CHARACTERS)


def runs_of(posts: Sequence[SeenPost]) -> Iterator[Run]:
    return (Run(list(run), kind) for kind, run in groupby(posts, _is_bookkeeping))


def _is_bookkeeping(post: SeenPost) -> bool:
    """A roll is never folded away."""
    return post.html.startswith(BOOKKEEPING) and 'class="chip' not in post.html
