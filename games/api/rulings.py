"""Typed rulings as fields of a request."""

from typing import Any

import msgspec
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from engine.events import log
from engine.turn.rulings import action_key
from engine.world.state import State as GameState
from games.composing.typed_rulings import TypedRuling, TypedRulings


def struct_field(kind: type[msgspec.Struct]) -> type[serializers.Field[Any, Any, Any, Any]]:
    """A field that msgspec checks, and whose schema it writes."""
    (reference,), parts = msgspec.json.schema_components([kind], ref_template="{name}")

    def inlined(node: Any) -> Any:
        if isinstance(node, dict):
            kept = {
                key: inlined(value) for key, value in node.items() if key != "propertyNames" and value != []
            }
            return inlined(parts[node["$ref"]]) if "$ref" in node else kept
        return [inlined(each) for each in node] if isinstance(node, list) else node

    @extend_schema_field(inlined(reference))
    class Field(serializers.Field[Any, Any, Any, Any]):
        def to_internal_value(self, data: Any) -> Any:
            try:
                return msgspec.convert(data, kind, str_keys=True)
            except msgspec.ValidationError as error:
                raise serializers.ValidationError(str(error)) from error

        def to_representation(self, value: Any) -> Any:
            return log.to_plain(value)

    return Field


RulingsField, RulingField = struct_field(TypedRulings), struct_field(TypedRuling)


def on_current_action(state: GameState, character: int, ruling: TypedRuling) -> TypedRuling:
    """A ruling that names no action is for the one that stands now."""
    return msgspec.structs.replace(ruling, action=ruling.action or action_key(state, character))
