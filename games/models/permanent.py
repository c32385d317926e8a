"""What cannot be rebuilt: the log, the prose, the seeds, the pictures and the member map."""

import pgtrigger
from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.urls import reverse
from django.utils import timezone

from engine.events import skeleton
from engine.events.log import FIRST_HASH, salted
from games.models.audience import HasAudience
from games.models.shelves import HasState

# Follows the name of a placeholder that would otherwise be taken for an account.
PLACEHOLDER_MARK = "(placeholder)"


class Campaign(HasState):
    """The row that an append locks. All but its id is projected from the log."""

    seq = models.IntegerField(default=0)
    head_hash = models.BinaryField(default=FIRST_HASH)
    # As `engine.events.skeleton` runs it. In an older log, it is empty until the next write.
    skeleton_hash = models.BinaryField(default=b"", db_default=b"")
    # The seq of the event that opened the turn in play, and of the last one that changed the game.
    turn_seq = models.IntegerField(default=0)
    game_seq = models.IntegerField(default=0)
    # The first turn that is published from this seq on stores its state in its snapshot.
    state_due_seq = models.IntegerField(default=0, db_default=0)
    title = models.TextField()
    ruleset = models.TextField()
    access = models.TextField()
    status = models.TextField()
    turn = models.IntegerField(default=0)
    # Of the last public post, so that the front page does not tell of whispers.
    last_post_at = models.DateTimeField(null=True)
    # By thread, the seq of its newest post, whoever may read it.
    last_posts = models.JSONField(default=dict, db_default={})
    # What the directory searches and filters by. `free_seats` is null where there is no limit.
    game = models.TextField(default="", db_default="")
    tags = ArrayField(models.TextField(), default=list, db_default=[])
    days_a_turn = models.IntegerField(default=0, db_default=0)
    free_seats = models.IntegerField(null=True)
    listing_words = models.TextField(default="", db_default="")
    # No later turn has a vote or an offer, so a page need not ask for any.
    vote_turn = models.IntegerField(default=0, db_default=0)
    # The titles and audiences of its pages, and its characters' portraits, as `games.store.wiki` reads them.
    wiki_json = models.TextField(default="", db_default="")
    projection_version = models.IntegerField(db_index=True)

    def get_absolute_url(self) -> str:
        return reverse("thread", args=[self.pk])


class Event(HasAudience):
    """The hash covers `body` alone. The other columns repeat parts of it, for SQL to filter on."""

    pk = models.CompositePrimaryKey("campaign_id", "seq")
    campaign = models.ForeignKey(Campaign, models.PROTECT, db_index=False)
    seq = models.IntegerField()
    type = models.TextField()
    turn_seq = models.IntegerField()
    post = models.IntegerField(null=True)
    body = models.TextField()
    salt = models.BinaryField()
    hash = models.BinaryField()
    # Once a name is erased from the body, the salted hash that the body had, which is what the chain holds.
    first_inner = models.BinaryField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "post"], name="events_of_post", condition=models.Q(post__gt=0))
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["campaign", "turn_seq"],
                condition=models.Q(type="turn_published"),
                name="turn_published_once",
            )
        ]
        triggers = [
            pgtrigger.Trigger(
                name="append_only",
                when=pgtrigger.Before,
                level=pgtrigger.Statement,
                operation=pgtrigger.Update | pgtrigger.Delete | pgtrigger.Truncate,
                func="RAISE EXCEPTION 'The log is append-only: % is refused', TG_OP;",
            )
        ]

    @property
    def inner(self) -> bytes:
        return bytes(self.first_inner or salted(bytes(self.salt), self.body))

    @property
    def skeleton_digest(self) -> bytes:
        return skeleton.skeleton_digest(bytes(self.salt), self.body, is_altered=self.first_inner is not None)


class Prose(HasAudience):
    """Words that an event names by their salted digest. Erasing a post deletes its rows."""

    pk = models.CompositePrimaryKey("campaign_id", "digest")
    campaign = models.ForeignKey(Campaign, models.PROTECT, db_index=False)
    digest = models.TextField()
    post = models.IntegerField(null=True)
    salt = models.BinaryField()
    text = models.TextField()

    class Meta:
        indexes = [models.Index(fields=["campaign", "post"], name="prose_of_post")]


class TurnSeeds(models.Model):
    pk = models.CompositePrimaryKey("campaign_id", "turn_seq")
    campaign = models.ForeignKey(Campaign, models.PROTECT, db_index=False)
    turn_seq = models.IntegerField()
    public = models.BinaryField()
    secret = models.BinaryField()


class Member(models.Model):
    """Maps the number that the log knows a member by to an account, for as long as there is one."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, db_index=False)
    number = models.IntegerField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True)
    name = models.TextField()
    # Came with an import or a fork, and can be handed to a person.
    is_placeholder = models.BooleanField(default=False, db_default=False)
    is_on_profile = models.BooleanField(default=False, db_default=False)
    # Kept up for GMs only, to tell when a campaign has been abandoned.
    active_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="member_number_once"),
            models.UniqueConstraint(fields=["campaign", "user"], name="member_user_once"),
        ]


class FormerHome(models.Model):
    """Where an imported campaign was while its events up to the seq `through` were written."""

    campaign = models.ForeignKey(Campaign, models.CASCADE)
    former_id = models.IntegerField()
    hosts = ArrayField(models.TextField())
    through = models.IntegerField()


class Picture(models.Model):
    """Kept in Postgres, so that every web process has it and one backup holds it."""

    pk = models.CompositePrimaryKey("campaign_id", "key")
    campaign = models.ForeignKey(Campaign, models.PROTECT, db_index=False)
    key = models.TextField()
    uploader = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True)
    uploaded_at = models.DateTimeField(auto_now_add=True)
    is_portrait = models.BooleanField(default=False)
    # Set once the log is known to name it, so that it is not looked for again.
    is_kept = models.BooleanField(default=False, db_default=False)
    webp = models.BinaryField()

    def get_absolute_url(self) -> str:
        return reverse("picture", args=[self.campaign_id, self.key])
