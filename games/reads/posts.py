"""Posts as a reader may see them, paged by seq."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.contrib.postgres.expressions import ArraySubquery
from django.db.models import OuterRef, QuerySet
from django.http import Http404
from django.utils.safestring import SafeString, mark_safe

from games import limits
from games.models import Fragment, Post
from games.reads.reader import Reader
from games.rendering.pieces import ShownRoll

NO_POST = "There is no such post in this campaign."


@dataclass
class SeenPost:
    reader: Reader
    row: Post
    html: SafeString
    rolls: list[ShownRoll]

    @property
    def id(self) -> int:
        return self.row.seq

    @property
    def author(self) -> str:
        return self.reader.roster.name_of(self.row.author)

    @property
    def author_has_account(self) -> bool:
        return self.reader.roster.has_account(self.row.author)

    @property
    def author_is_placeholder(self) -> bool:
        return self.row.author is not None and self.reader.roster.members[self.row.author].is_placeholder

    @property
    def chain_hash(self) -> str | None:
        return bytes(self.row.chain_hash).hex() if self.row.chain_hash else None

    @property
    def by_gm(self) -> bool:
        return self.reader.state.is_gm(self.row.author)

    @property
    def is_entered(self) -> bool:
        """Whether the GM wrote it for a player's character."""
        character = self.reader.state.characters.get(self.row.character or 0)
        return self.by_gm and bool(character and not character.is_npc and character.member != self.row.author)

    @property
    def speaker(self) -> str:
        return self.row.character_name or self.author

    @property
    def portrait(self) -> str | None:
        character = self.reader.state.characters.get(self.row.character or 0)
        return character.portrait if character else None

    @property
    def only_for(self) -> list[str] | None:
        """Who else may read a whisper, besides its author and the GM."""
        if self.row.audience is None:
            return None
        return [self.reader.roster.name_of(each) for each in self.row.audience if each != self.row.author]

    @cached_property
    def acts_in_turn(self) -> int | None:
        """The turn that this post's action is waiting for, while it stands."""
        state = self.reader.state
        for turn, actions in enumerate((state.actions, state.late_actions), state.turn.number):
            action = actions.get(self.row.character or 0)
            if action and action.post == self.id:
                return turn
        return None

    @property
    def in_free_play(self) -> bool:
        character = self.reader.state.characters.get(self.row.character or 0)
        return character is not None and self.reader.state.in_free_play(character)

    @property
    def is_own(self) -> bool:
        return self.reader.member is not None and self.row.author == self.reader.member

    @property
    def is_shown(self) -> bool:
        return self.row.standing == Post.Standing.SHOWN

    @property
    def may_edit(self) -> bool:
        return self.is_shown and self.row.editable_by(self.reader.viewer)

    @property
    def may_withdraw(self) -> bool:
        return self.is_shown and not self.row.is_turn and (self.is_own or self.reader.viewer.is_gm)

    @property
    def may_erase(self) -> bool:
        return self.reader.viewer.is_gm and self.row.standing != Post.Standing.ERASED


@dataclass
class Page:
    posts: list[SeenPost]
    has_earlier: bool
    has_later: bool


def visible_posts(reader: Reader, **filters: Any) -> QuerySet[Post]:
    return Post.objects.seen_by(reader.viewer).filter(campaign=reader.campaign, **filters)


def seen(reader: Reader, rows: QuerySet[Post], count: int) -> list[SeenPost]:
    fragments = (
        Fragment.objects.seen_by(reader.viewer)
        .filter(campaign=reader.campaign, post=OuterRef("seq"))
        .order_by("position")
    )
    filled = rows.annotate(
        htmls=ArraySubquery(fragments.values("html")), roll_lists=ArraySubquery(fragments.values("rolls"))
    )
    return [
        SeenPost(
            reader, row, mark_safe("".join(row.htmls)), [roll for each in row.roll_lists for roll in each]
        )
        for row in filled[:count]
    ]


def one_post(reader: Reader, seq: int) -> SeenPost:
    for post in seen(reader, visible_posts(reader, seq=seq), 1):
        return post
    raise Http404(NO_POST)


def page_from(reader: Reader, rows: QuerySet[Post], first: int, size: int = limits.POSTS_PER_PAGE) -> Page:
    posts = seen(reader, rows.filter(seq__gte=first).order_by("seq"), size + 1)
    return Page(posts[:size], first > 0 and rows.filter(seq__lt=first).exists(), len(posts) > size)


def page_before(reader: Reader, rows: QuerySet[Post], end: int | None) -> Page:
    """With no `end`, the latest posts."""
    size = limits.POSTS_PER_PAGE
    posts = seen(reader, (rows if end is None else rows.filter(seq__lt=end)).order_by("-seq"), size + 1)
    has_later = end is not None and rows.filter(seq__gte=end).exists()
    return Page(posts[:size][::-1], len(posts) > size, has_later)


def changed_since(reader: Reader, rows: QuerySet[Post], cursor: int, most: int) -> list[SeenPost]:
    return seen(reader, rows.filter(changed_seq__gt=cursor).order_by("seq"), most)
