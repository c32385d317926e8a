"""Trials of prepared stages, and games that have no GM."""

from django.db import models
from django.utils import timezone

from games.models.permanent import Campaign


class Trial(models.Model):
    """A stage's latest trial. This row, and not the broker's message, says that a worker is needed."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False)
    stage = models.TextField()
    runs = models.IntegerField()
    # By character's id, what they do each round.
    orders = models.JSONField(default=dict)
    due_at = models.DateTimeField(null=True, default=timezone.now, db_index=True)
    tries = models.IntegerField(default=0)
    # The `game_seq` that it was run against, and its `Findings`.
    game_seq = models.IntegerField(default=0)
    findings = models.TextField(default="")
    problem = models.TextField(default="")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "stage"], name="one_trial_a_stage")]


class SoloGame(models.Model):
    """Its GM is a narrator with no account, and nobody may take their place."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True)
    # A bundled adventure's name, for playing it again. Empty for an uploaded file.
    adventure = models.TextField(default="")
