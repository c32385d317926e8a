"""The answer to a change that the thread may be told of."""

from rest_framework import serializers
from rest_framework.response import Response

from games.api.endpoint import Shape
from games.writes.announcing import Told


class Happened(Shape):
    post = serializers.IntegerField(allow_null=True, help_text="The post that tells of it, if one does.")
    lines = serializers.ListField(child=serializers.CharField(), help_text="As the caller may know it.")


def happened(told: Told) -> Response:
    return Response({"post": told.post, "lines": list(told.lines)})


def typed_consequences(help_text: str = "") -> serializers.ListField:
    described = f"Typed consequences, such as “Ash health -1d6”. {help_text}".strip()
    return serializers.ListField(child=serializers.CharField(), default=list, help_text=described)


def character_ids(help_text: str = "", *, required: bool = False) -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(), required=required, help_text=help_text)
