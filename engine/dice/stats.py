"""Find the stats that an expression reads on a character's sheet."""

from collections.abc import Mapping
from functools import lru_cache
from types import MappingProxyType

from engine.dice.limits import DiceError
from engine.dice.notation import Expression

NO_STATS: Mapping[str, int] = MappingProxyType({})


def read_stats(expression: Expression, sheet: Mapping[str, int]) -> dict[str, int]:
    """The value of each `@name`. Once this returns, no face can make the roll fail."""
    if not (names := expression.stats):
        return {}
    known = {_as_typed(name): value for name, value in sheet.items()}
    for name in names:
        if name not in known:
            choices = ", ".join(f"@{other}" for other in known)
            advice = f"Use one of {choices}." if known else "This roll has no stats to read, so use a number."
            raise DiceError(f"There is no stat called @{name}. {advice}")
    values = {name: known[name] for name in names}
    expression.most_dice(values)
    return values


# Every roll goes over its whole sheet.
@lru_cache(maxsize=4096)
def _as_typed(name: str) -> str:
    return "_".join(name.lower().replace("-", " ").split())
