"""What is made from the log in each append's transaction, and can be made again."""

from datetime import datetime
from typing import Self

import msgspec
from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import GinIndex
from django.contrib.postgres.search import SearchVectorField
from django.db import models
from django.urls import reverse
from msgspec import Struct

from engine.events.wiki import PAGE_THREAD
from engine.world.audience import Audience, Viewer
from engine.world.thread import private_line
from games.models.audience import AudienceQuerySet, HasAudience
from games.models.permanent import Campaign

# Each of these threads is a single post, which the GM edits.
CAMPAIGN_PAGES = {"premise": "Premise", "rules": "House rules"}


class Edit(Struct, frozen=True):
    """`audience` are those for whom it changed something. Its events come after the seq `after`."""

    audience: Audience
    at: datetime
    after: int
    through: int


class PostQuerySet(AudienceQuerySet["Post"]):
    def seen_by(self, viewer: Viewer) -> Self:
        """Whoever is out of a thread also loses the posts in it that name them, such as their own."""
        if viewer.is_gm:
            return self
        own = [*map(str, viewer.threads), private_line(viewer.member or 0).id]
        is_open = (
            models.Q(audience__isnull=True) | models.Q(thread__regex=r"^\D+$") | models.Q(thread__in=own)
        )
        return super().seen_by(viewer).filter(is_open)


class Post(HasAudience):
    class Standing(models.TextChoices):
        SHOWN = "shown"
        WITHDRAWN = "withdrawn"
        ERASED = "erased"

    pk = models.CompositePrimaryKey("campaign_id", "seq")
    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False)
    seq = models.IntegerField()
    changed_seq = models.IntegerField()
    thread = models.TextField()
    author = models.IntegerField(null=True)
    character = models.IntegerField(null=True)
    character_name = models.TextField()
    # The picture that it has in place of its character's usual portrait.
    portrait = models.TextField(default="", db_default="")
    turn = models.IntegerField()
    is_turn = models.BooleanField()
    at = models.DateTimeField()
    edited_at = models.DateTimeField(null=True)
    # Every `Edit`, as JSON, if any of them changed nothing for some who read the post.
    edits = models.TextField(default="", db_default="")
    standing = models.TextField(choices=Standing)
    # Of a turn post: the hash of the event that published the turn.
    chain_hash = models.BinaryField(null=True)
    # Other posts whose prose this one repeats, as a turn post does an action's. Erasing follows these.
    cites = ArrayField(models.IntegerField())
    # The post of the retcon that undid it.
    undone_by = models.IntegerField(null=True)
    # Its poll with the ballots, as the JSON of a `PollCount`.
    poll = models.TextField(default="", db_default="")
    # Its open text is only `[X]` lines, so it is no news.
    is_bare_vote = models.BooleanField(default=False, db_default=False)

    objects = PostQuerySet.as_manager()  # type: ignore[misc]

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "thread", "seq"], name="posts_of_thread"),
            models.Index(fields=["campaign", "changed_seq"], name="posts_changed"),
            models.Index(fields=["campaign", "turn", "seq"], name="posts_of_turn"),
        ]

    def get_absolute_url(self) -> str:
        return reverse("post", args=[self.campaign_id, self.seq])

    def edited_for(self, viewer: Viewer) -> datetime | None:
        if not self.edits:
            return self.edited_at
        return max((each.at for each in self._edits() if viewer.sees(each.audience)), default=None)

    def changed_for(self, viewer: Viewer) -> int:
        """As `changed_seq`, less the latest edits that changed nothing for this viewer."""
        seq = self.changed_seq
        for edit in reversed(self._edits()):
            if edit.through == seq and not viewer.sees(edit.audience):
                seq = edit.after
        return seq

    def _edits(self) -> list[Edit]:
        return msgspec.json.decode(self.edits or "[]", type=list[Edit])

    def editable_by(self, viewer: Viewer) -> bool:
        """Nobody puts words in a player's mouth, but the GM keeps turn posts and the campaign's pages."""
        if self.thread == PAGE_THREAD:
            return False
        if viewer.is_gm and (self.is_turn or self.thread in CAMPAIGN_PAGES):
            return True
        return viewer.member is not None and viewer.member == self.author


class Fragment(HasAudience):
    """A post, for any viewer, is the fragments that they may see, joined in order."""

    pk = models.CompositePrimaryKey("campaign_id", "post", "position")
    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False)
    post = models.IntegerField()
    position = models.IntegerField()
    html = models.TextField()
    rolls = models.JSONField()
    pictures = ArrayField(models.TextField())

    class Meta:
        indexes = [GinIndex(fields=["pictures"], name="fragment_pictures")]


class SearchRow(HasAudience):
    pk = models.CompositePrimaryKey("campaign_id", "post", "position")
    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False)
    post = models.IntegerField()
    position = models.IntegerField()
    text = models.TextField()
    words = SearchVectorField()

    class Meta:
        indexes = [GinIndex(fields=["words"], name="search_words")]
