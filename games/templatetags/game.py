"""Filters for the game's own kinds of value."""

import json
import zlib
from collections.abc import Mapping
from fractions import Fraction

from django import template

from engine.mechanics.karma import mixed_number
from engine.world.entry import CREATURE
from engine.world.entry_layers import EntryLayers
from games.composing.addressees import Addressees
from games.reads.reader import Reader
from games.rendering.clocks import clock_face
from games.rendering.status import brief_figures, brief_meters, status_lines
from games.store.roster import Roster

register = template.Library()
register.filter(brief_figures)
register.filter(brief_meters)
register.filter(status_lines)
register.filter(clock_face)
register.filter("karma", mixed_number)
HUES = 8


@register.filter
def has_creatures(reader: Reader) -> bool:
    return bool(EntryLayers(reader.state).keys_of(CREATURE))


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
    """Returns, as JSON, the names that the editor offers after an @."""
    return json.dumps(sorted(set(Addressees(reader.state, reader.roster, reader.member).names)))


@register.filter
def gm_names(reader: Reader) -> str:
    return ", ".join(map(reader.roster.name_of, reader.state.gms()))


@register.filter
def percent(odds: Fraction | None) -> str:
    """Formats odds as a percentage, which is 0% or 100% only if they are exactly that."""
    if odds is None:
        return ""
    return "<1%" if 0 < odds < 0.005 else ">99%" if 0.995 <= odds < 1 else f"{float(odds):.0%}"


@register.filter
def at(mapping: Mapping[object, object], key: object) -> object:
    return mapping.get(key, "")


@register.filter
def spaced(name: str) -> str:
    return name.replace("_", " ")
