"""An audience as a column, and the viewer filter as SQL."""

from typing import Self, TypeVar

from django.contrib.postgres.fields import ArrayField
from django.db import models

from engine.world.audience import Audience, Viewer

Row = TypeVar("Row", bound=models.Model)


class AudienceQuerySet(models.QuerySet[Row]):
    def seen_by(self, viewer: Viewer) -> Self:
        if viewer.is_gm:
            return self
        shown = models.Q(audience__isnull=True)
        if viewer.marks:
            shown |= models.Q(audience__overlap=viewer.marks)
        if viewer.unveiled is not None:
            shown |= models.Q(audience__contained_by=list(viewer.unveiled))
        return self.filter(shown)


class HasAudience(models.Model):
    audience = ArrayField(models.IntegerField(), null=True)

    objects = AudienceQuerySet.as_manager()

    class Meta:
        abstract = True

    @property
    def shown_to(self) -> Audience:
        return None if self.audience is None else tuple(self.audience)


def column(audience: Audience) -> list[int] | None:
    return None if audience is None else list(audience)
