"""A ruleset's own named values."""

from msgspec import Struct

from engine.world.audience import Audience

OptionValue = bool | int | str


class Value(Struct, frozen=True):
    value: OptionValue
    audience: Audience


def value_key(entity: int, name: str) -> str:
    return f"{entity}:{name}"
