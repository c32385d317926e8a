"""What a thread shows of the stage that is being played."""

from django import template

from engine.world.character import Character
from games.models import SoloGame
from games.reads import stages
from games.reads.reader import Reader

register = template.Library()


@register.filter
def choices_for(reader: Reader, character: Character) -> list[stages.ShownChoice]:
    return stages.choices_for(reader, character)


@register.filter
def solo_game(reader: Reader) -> SoloGame | None:
    return SoloGame.objects.filter(campaign=reader.campaign).first()
