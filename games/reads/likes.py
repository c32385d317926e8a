"""Who likes a post. It is read in the same query as the post."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.contrib.postgres.expressions import ArraySubquery
from django.db.models import OuterRef
from django.db.models.functions import JSONArray

from games.models import Like

NAMES_SHOWN = 3


@dataclass(frozen=True)
class Likes:
    count: int = 0
    # Earliest first. Likes that came with an archive have no names.
    names: tuple[str, ...] = ()
    is_own: bool = False

    @property
    def in_words(self) -> str:
        shown = self.names[:NAMES_SHOWN]
        rest = self.count - len(shown)
        return f"{', '.join(shown)} and {rest} more" if shown and rest else ", ".join(shown) or str(rest)


NO_LIKES = Likes()
_OF_A_POST = Like.objects.filter(campaign=OuterRef("campaign"), post=OuterRef("seq")).order_by("pk")
# An annotation for a query of posts, which `likes_in` reads.
LIKES_COLUMN = ArraySubquery(_OF_A_POST.values_list(JSONArray("user__username", "count")))


def likes_in(column: Sequence[Sequence[Any]], username: str) -> Likes:
    names = tuple(name for name, _ in column if name)
    return Likes(sum(count for _, count in column), names, username in names)
