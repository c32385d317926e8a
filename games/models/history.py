"""Projections that look back: the retcons, and each change of each figure on a sheet."""

from django.db import models

from games.models.audience import HasAudience
from games.models.permanent import Campaign


class Retcon(models.Model):
    """What lies between the seqs `after` and `post` is undone. `post` gives the reason."""

    pk = models.CompositePrimaryKey("campaign_id", "post")
    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False)
    post = models.IntegerField()
    after = models.IntegerField()
    # The last turn that stood, and the one that was in play.
    turn = models.IntegerField()
    turn_in_play = models.IntegerField()

    def undoes(self, seq: int) -> bool:
        return self.after < seq < self.post


class FigureChange(HasAudience):
    pk = models.CompositePrimaryKey("campaign_id", "character", "figure", "seq")
    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False)
    character = models.IntegerField()
    # As `engine.history.figures` names it.
    figure = models.TextField()
    seq = models.IntegerField()
    turn = models.IntegerField()
    post = models.IntegerField(null=True)
    before = models.TextField()
    after = models.TextField()
