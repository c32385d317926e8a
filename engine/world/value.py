"""A ruleset's own named values."""

from msgspec import Struct

from engine.audience import Audience


class Value(Struct, frozen=True):
    value: bool | int | str
    audience: Audience


def value_key(entity: int, name: str) -> str:
    return f"{entity}:{name}"
