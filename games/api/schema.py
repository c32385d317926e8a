"""Adds to the OpenAPI schema what every route shares: its errors, and the idempotency key."""

from typing import Any

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers


class Error(serializers.Serializer[Any]):
    detail = serializers.CharField(help_text="What to mend. A bad body also gets `fields`, by field.")


class EndpointSchema(AutoSchema):
    def get_override_parameters(self) -> list[Any]:
        if self.method != "POST":
            return []
        why = "Repeating a request with the same key gives the first answer."
        return [OpenApiParameter("Idempotency-Key", str, OpenApiParameter.HEADER, description=why)]

    def _get_response_bodies(self, direction: Any = "response") -> Any:
        error = self._get_response_for_code(Error, "4XX", direction=direction)  # type: ignore[no-untyped-call]
        return super()._get_response_bodies(direction) | {"4XX": error}
