"""Shapes and fields that several of the world's endpoints share."""

from rest_framework import serializers

from games.api.shapes import Shape
from games.writes.announcing import Announcement


class Happened(Shape):
    struct = Announcement
    help_texts = {"post": "The post that tells of it, if one does.", "lines": "As the caller may know it."}


def typed_consequences(help_text: str = "") -> serializers.ListField:
    described = f"Typed consequences, such as “Ash health -1d6”. {help_text}".strip()
    return serializers.ListField(child=serializers.CharField(), default=list, help_text=described)


def character_ids(help_text: str = "", *, required: bool = False) -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(), required=required, help_text=help_text)
