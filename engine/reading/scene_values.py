"""A scene's values as a GM types them: figures such as `target 12`, and also `dark = yes`."""

import re
from collections.abc import Mapping

from engine.mechanics.amounts import read_figures
from engine.names import figure_key
from engine.refusal import Refusal
from engine.world.value import OptionValue

_TRUTHS = {"yes": True, "true": True, "no": False, "false": False}


def read_values(text: str) -> dict[str, OptionValue]:
    values: dict[str, OptionValue] = {}
    for line in filter(None, map(str.strip, text.splitlines())):
        try:
            values |= read_figures(line)
        except Refusal:
            if not (said := re.fullmatch(r"([^=:]+?) *[=:] *(.+)", line)):
                raise Refusal(f"“{line[:80]}” is not a value. Write one like “target 12”.") from None
            values[figure_key(said[1])] = _TRUTHS.get(said[2].lower(), said[2])
    return values


def write_values(values: Mapping[str, OptionValue]) -> str:
    def written(value: OptionValue) -> str:
        return ("yes" if value else "no") if isinstance(value, bool) else str(value)

    return "\n".join(f"{name} = {written(value)}" for name, value in values.items())
