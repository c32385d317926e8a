"""Notices as their user may see them now. The post is read afresh, through the viewer filter."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import QuerySet
from django.urls import reverse

from accounts.models import User
from engine.events.wiki import PAGE_THREAD
from games.models import Campaign, Notice
from games.reads.directory import readers
from games.reads.posts import SeenPost, seen, visible_posts
from games.reads.reader import Reader
from games.rendering.plain_text import excerpt_of, plain_text

EXCERPT_CHARACTERS = 240
OUT_OF_REACH = "This notice is about something that you can no longer read."


@dataclass
class SeenNotice:
    row: Notice
    # None once the user may not read the campaign, or the post.
    reader: Reader | None
    post: SeenPost | None

    @property
    def is_readable(self) -> bool:
        if self.row.kind == Notice.Kind.SEAT:
            # Losing a seat can be the very thing that shuts a private campaign to someone.
            return True
        if self.reader is None:
            return False
        if self.row.kind == Notice.Kind.DESK:
            return self.reader.viewer.is_gm
        return self.row.post is None or self.post is not None

    @property
    def is_news(self) -> bool:
        """Whether the notice is still worth a mail."""
        if self.row.is_read or not self.is_readable:
            return False
        if self.reader and self.row.kind == Notice.Kind.DEADLINE:
            state = self.reader.state
            is_owed = any(each.member == self.reader.member for each in state.missing())
            has_acted = not is_owed and any(each.id in state.actions for each in self.reader.own_characters)
            return (state.turn.number, state.turn.phase) == (self.row.turn, "open") and not has_acted
        return self.post is None or self.post.is_shown

    @property
    def title(self) -> str:
        return self.reader.state.title if self.reader else "A private campaign"

    @property
    def headline(self) -> str:
        if not self.is_readable:
            return OUT_OF_REACH
        if self.post is None or self.post.row.thread == PAGE_THREAD:
            return self.row.text or f"{Notice.Kind(self.row.kind).label}."
        if self._is_of_a_turn:
            return f"Turn {self.post.row.turn} is out."
        if self.row.kind == Notice.Kind.POST:
            thread = self.post.thread
            where = f" in “{self.post.reader.title_of(thread)}”" if thread and not thread.is_main else ""
            return f"{self.post.speaker} posted{where}."
        did = "whispered to" if self.row.kind == Notice.Kind.WHISPER else "mentioned"
        where = f" in turn {self.post.row.turn}" if self.post.row.is_turn else ""
        return f"{self.post.speaker or 'The GM'} {did} you{where}."

    @property
    def _is_of_a_turn(self) -> bool:
        is_a_turn = self.post is not None and self.post.row.is_turn
        return self.row.kind == Notice.Kind.TURN or (self.row.kind == Notice.Kind.POST and is_a_turn)

    @property
    def text(self) -> str:
        return plain_text(self.post.html, addresses=True) if self.post else ""

    @property
    def excerpt(self) -> str:
        # A turn's own notice already shows how it begins.
        if self.post is None or (self.post.row.is_turn and not self._is_of_a_turn):
            return ""
        if self.post.row.thread == PAGE_THREAD and not self.post.is_shown:
            return ""
        return excerpt_of(plain_text(self.post.html, figures=False), EXCERPT_CHARACTERS)

    @property
    def path(self) -> str:
        """The path of the page that the notice is about."""
        if self.reader is None or not self.is_readable:
            return reverse("notices")
        if self.post:
            return self.post.row.get_absolute_url()
        usual = "desk" if self.row.kind == Notice.Kind.DESK else "thread"
        return reverse(self.row.page or usual, args=[self.row.campaign_id])


def notices_of(user: User) -> QuerySet[Notice]:
    return Notice.objects.filter(user=user)


def unread_count(user: User) -> int:
    return Notice.objects.filter(user=user.pk, is_read=False).count()


def as_seen_by(user: User, notices: Iterable[Notice]) -> list[SeenNotice]:
    rows = list(notices)
    campaigns = list(Campaign.objects.filter(pk__in={row.campaign_id for row in rows}))
    by_campaign = {reader.campaign.pk: reader for reader in readers(user, campaigns)}
    posts: dict[tuple[int, int | None], SeenPost] = {}
    for key, reader in by_campaign.items():
        if wanted := {row.post for row in rows if row.campaign_id == key and row.post}:
            found = seen(reader, visible_posts(reader, seq__in=wanted), len(wanted))
            posts |= {(key, post.id): post for post in found}
    return [
        SeenNotice(row, by_campaign.get(row.campaign_id), posts.get((row.campaign_id, row.post)))
        for row in rows
    ]
