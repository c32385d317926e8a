"""Campaigns on their way in or out, and placeholders on their way to people."""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.models.permanent import Campaign, Member


class Transfer(models.Model):
    """An export, import or check asked for on a page. It waits for a worker while it has a `due_at`."""

    class Kind(models.TextChoices):
        EXPORT = "export"
        IMPORT = "import"
        VERIFY = "verify"

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE)
    kind = models.TextField(choices=Kind)
    # An import has one once it is done.
    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True)
    asked_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(null=True, default=timezone.now)
    tries = models.IntegerField(default=0)
    problem = models.TextField(default="")
    findings = models.TextField(default="")
    size = models.BigIntegerField(default=0)
    # Of an export: its last event, and whether it was made for a GM.
    seq = models.IntegerField(default=0)
    is_whole = models.BooleanField(default=False)

    def get_absolute_url(self) -> str:
        return reverse("transfer", args=[self.pk])

    @property
    def has_file(self) -> bool:
        return self.kind == self.Kind.EXPORT and self.due_at is None and not self.problem


class TransferChunk(models.Model):
    """The file is kept in Postgres, which is all that the web server and the worker are sure to share."""

    pk = models.CompositePrimaryKey("transfer_id", "position")
    transfer = models.ForeignKey(Transfer, models.CASCADE, db_index=False)
    position = models.IntegerField()
    data = models.BinaryField()


class Handover(models.Model):
    """A link with which one person may take a placeholder's place."""

    member = models.OneToOneField(Member, models.CASCADE)
    code = models.TextField(unique=True)
    expires_at = models.DateTimeField()

    def get_absolute_url(self) -> str:
        return reverse("handover", args=[self.code])
