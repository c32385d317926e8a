"""Background work that has failed."""

from django.db import models
from django.utils import timezone

from games.models.permanent import Campaign


class TaskFailure(models.Model):
    """One task that failed the last time it ran: a campaign's, or with no campaign, the site's own."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, db_index=False)
    # A campaign's task is named in its GM's words: "Resolving the turn".
    task = models.TextField()
    failures = models.IntegerField(default=0)
    failed_at = models.DateTimeField(default=timezone.now)
    # The kind of error and its place. Never its message, which may hold a player's private words.
    error = models.TextField(default="")
    # When the sweep may try again. None once the task is set aside.
    retry_at = models.DateTimeField(null=True, default=timezone.now)

    class Meta:
        ordering = ["-failed_at"]
        constraints = [models.UniqueConstraint(fields=["campaign", "task"], name="one_setback_a_task")]

    @property
    def is_set_aside(self) -> bool:
        return self.retry_at is None
