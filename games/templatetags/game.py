"""Filters for the game's own kinds of value."""

import json
import zlib
from fractions import Fraction

from django import template

from engine.karma import mixed_number
from games.reads.reader import Reader
from games.store.roster import Roster
from games.writes.composition import Addressees

register = template.Library()
HUES = 8


@register.filter
def karma(value: Fraction) -> str:
    return mixed_number(value)


@register.filter
def karma_change(value: Fraction) -> str:
    return mixed_number(value, signed=True) if value else ""


@register.filter
def named(member: int | None, roster: Roster) -> str:
    return roster.name_of(member)


@register.filter
def hue(name: str) -> int:
    """The colour of the initial that stands in for a portrait."""
    return zlib.crc32(name.encode()) % HUES


@register.filter
def names_json(reader: Reader) -> str:
    """For the editor to offer after an @."""
    return json.dumps(sorted(set(Addressees(reader.state, reader.roster, reader.member).names)))


@register.filter
def gm_names(reader: Reader) -> str:
    return ", ".join(reader.roster.name_of(each) for each in reader.state.members if reader.state.is_gm(each))
