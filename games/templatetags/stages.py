"""What a thread shows of the stage that is being played."""

from django import template

from games.models import SoloGame
from games.reads.reader import Reader
from games.reads.stages import choices_for

register = template.Library()
register.filter(choices_for)


@register.filter
def solo_game(reader: Reader) -> SoloGame | None:
    return SoloGame.objects.filter(campaign=reader.campaign).first()
