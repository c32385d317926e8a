"""Posts as a reader may see them, paged by seq."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any

from django.contrib.postgres.expressions import ArraySubquery
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import Http404
from django.utils.safestring import SafeString, mark_safe

from engine.commands.campaign import is_archived, is_removed
from engine.commands.quests import steered
from engine.world.audience import threads_in
from engine.world.thread import GAME, Thread
from games import limits
from games.models import Fragment, Post
from games.reads.likes import LIKES_COLUMN, NO_LIKES, Likes, likes_in
from games.reads.reader import Reader
from games.rendering.board.svg import with_faces
from games.rendering.pieces import ShownRoll
from games.store.wiki import WikiPage

NO_POST = "There is no such post in this campaign."
_FRAGMENTS = Fragment.objects.filter(campaign=OuterRef("campaign"), post=OuterRef("seq")).order_by("position")


@dataclass
class SeenPost:
    reader: Reader
    row: Post
    html: SafeString
    likes: Likes = NO_LIKES
    # In words, what a long page has left out of `html`.
    left_out: str = ""

    @cached_property
    def rolls(self) -> list[ShownRoll]:
        return one_post(self.reader, self.id).rolls

    @property
    def id(self) -> int:
        return self.row.seq

    def linked(self, *, bare_sheets: bool = True) -> SafeString:
        """Returns its HTML with links from the names that the reader knows, but for its speaker's own."""
        own = self.reader.name_links.sheet_of(self.row.character)
        html = self.reader.name_links.add_to(self.html, besides=own, bare_sheets=bare_sheets)
        return (
            with_faces(html, self.row.campaign_id, self.reader.state.characters) if self.row.is_turn else html
        )

    @property
    def wiki_page(self) -> WikiPage | None:
        """The page whose text this post is."""
        return next((each for each in self.reader.pages.values() if each.post == self.id), None)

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
        return self.row.character_name or self.author or ("" if self.row.is_turn else "The table")

    @property
    def portrait(self) -> str | None:
        return self.row.portrait or self.usual_portrait

    @property
    def usual_portrait(self) -> str | None:
        character = self.reader.state.characters.get(self.row.character or 0)
        return character.portrait if character else None

    @property
    def thread(self) -> Thread | None:
        """None for a post that is a page."""
        return self.reader.threads.get(self.row.thread)

    @property
    def is_for_whole_thread(self) -> bool:
        audience, thread = self.row.shown_to, self.thread
        is_in_a_line = thread is not None and thread.line_of is not None and audience == thread.audience
        return audience is None or is_in_a_line or bool(threads_in(audience))

    @property
    def may_answer(self) -> bool:
        return self.reader.may_post_in(self.row.thread)

    @property
    def only_for(self) -> list[str] | None:
        """Who else may read a whisper, besides its author and the GM."""
        if self.is_for_whole_thread:
            return None
        return self.reader.names_in(self.row.shown_to, besides=self.row.author)

    @property
    def edited_at(self) -> datetime | None:
        return self.row.edited_for(self.reader.viewer)

    @cached_property
    def acts_in_turn(self) -> int | None:
        """The turn that this post's action is waiting for, while it stands."""
        state = self.reader.state
        for turn, actions in enumerate((state.actions, state.late_actions), state.turn.number):
            action = actions.get(self.row.character or 0)
            if action and action.post == self.id:
                return turn
        return state.turn.number if self.id in state.queued_actions else None

    @property
    def in_free_play(self) -> bool:
        character = self.reader.state.characters.get(self.row.character or 0)
        return character is not None and self.reader.state.in_free_play(character)

    @property
    def is_own(self) -> bool:
        return self.row.author is not None and self.row.author == self.reader.viewer.member

    @property
    def is_shown(self) -> bool:
        return self.row.standing == Post.Standing.SHOWN

    @property
    def has_history(self) -> bool:
        """Whether the reader may open its versions. Only its author and the GM may, once it is withdrawn."""
        return self.is_shown or self.is_own or self.reader.viewer.is_gm

    @property
    def may_edit(self) -> bool:
        return self.may_answer and self.is_shown and self.row.editable_by(self.reader.viewer)

    @property
    def may_withdraw(self) -> bool:
        is_theirs = self.is_own or self.reader.viewer.is_gm
        may_write = self.reader.may_post or self.may_answer
        return may_write and self.is_shown and not self.row.is_turn and is_theirs

    @property
    def why_no_like(self) -> str:
        """Why the reader cannot like it, or "" if they can once signed in."""
        state, thread = self.reader.state, self.thread
        if self.is_own:
            return "You cannot like your own post."
        if is_removed(state, self.reader.member):
            return "You were removed from this campaign, so you can only read it."
        if is_archived(state) or thread is None or thread.archived or not self.is_shown:
            return "This post can only be read."
        return ""

    @property
    def may_erase(self) -> bool:
        return self.reader.viewer.is_gm and self.row.standing != Post.Standing.ERASED


@dataclass
class Page:
    posts: list[SeenPost]
    has_earlier: bool
    has_later: bool


def visible_posts(reader: Reader, **filters: Any) -> QuerySet[Post]:
    return reader.posts.filter(**filters)


def without_bare_votes(reader: Reader, rows: QuerySet[Post]) -> QuerySet[Post]:
    """In a quest, leaves out others' posts that only vote openly, since the tally has all that they say."""
    if not steered(reader.state):
        return rows
    has_a_secret = Exists(_FRAGMENTS.seen_by(reader.viewer).filter(audience__isnull=False))
    return rows.filter(Q(is_bare_vote=False) | ~Q(thread=GAME) | Q(author=reader.member or 0) | has_a_secret)


def seen(reader: Reader, rows: QuerySet[Post], count: int, *, with_rolls: bool = True) -> list[SeenPost]:
    """The first `count` rows as the reader sees them. Rolls that are left out cost a query when read."""
    fragments = _FRAGMENTS.seen_by(reader.viewer)
    columns = {"html_parts": ArraySubquery(fragments.values("html")), "liked_by": LIKES_COLUMN}
    if with_rolls:
        columns["roll_lists"] = ArraySubquery(fragments.values("rolls"))
    filled: QuerySet[Any] = rows.annotate(**columns)
    posts = []
    for row in filled[:count]:
        post = SeenPost(reader, row, mark_safe("".join(row.html_parts)))
        if row.liked_by and post.is_shown:
            post.likes = likes_in(row.liked_by, reader.user.get_username())
        if with_rolls:
            # Until an upgraded site has made its pages again, stored rolls lack `met`.
            post.rolls = [{"met": None} | roll for each in row.roll_lists for roll in each]
        posts.append(post)
    return posts


def one_post(reader: Reader, seq: int) -> SeenPost:
    for post in seen(reader, visible_posts(reader, seq=seq), 1):
        return post
    raise Http404(NO_POST)


def page_from(reader: Reader, rows: QuerySet[Post], first: int) -> Page:
    size = limits.POSTS_PER_PAGE
    behind = rows.filter(seq__lt=first) if first else None
    posts, has_earlier = _one_way(reader, rows.filter(seq__gte=first).order_by("seq"), size + 1, behind)
    return Page(posts[:size], has_earlier, len(posts) > size)


def page_before(reader: Reader, rows: QuerySet[Post], end: int | None) -> Page:
    """The page of posts before `end`, or the latest page if there is no `end`."""
    size = limits.POSTS_PER_PAGE
    ahead, behind = (rows, None) if end is None else (rows.filter(seq__lt=end), rows.filter(seq__gte=end))
    posts, has_later = _one_way(reader, ahead.order_by("-seq"), size + 1, behind)
    return Page(posts[:size][::-1], len(posts) > size, has_later)


def _one_way(
    reader: Reader, ahead: QuerySet[Post], count: int, behind: QuerySet[Post] | None
) -> tuple[list[SeenPost], bool]:
    """The posts ahead, and from the same query whether there are any behind."""
    if behind is None:
        return seen(reader, ahead, count, with_rolls=False), False
    posts = seen(reader, ahead.annotate(any_behind=Exists(behind)), count, with_rolls=False)
    return posts, posts[0].row.any_behind if posts else behind.exists()  # type: ignore[attr-defined]


def changed_since(reader: Reader, rows: QuerySet[Post], cursor: int, most: int) -> list[SeenPost]:
    found = seen(reader, rows.filter(changed_seq__gt=cursor).order_by("seq"), most, with_rolls=False)
    # A caller takes a full list to mean that there is more.
    return [each for each in found if len(found) == most or each.row.changed_for(reader.viewer) > cursor]
