"""Lets any page of a campaign ask how its reader would come by a seat."""

from django import template

from games.reads.admission import Admission
from games.reads.reader import Reader

register = template.Library()


@register.filter
def admission(reader: Reader) -> Admission:
    return Admission(reader)
