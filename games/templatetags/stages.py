"""What a thread shows of the stage that is being played."""

from django import template

from games.reads.offered_choices import choices_for

register = template.Library()
register.filter(choices_for)
