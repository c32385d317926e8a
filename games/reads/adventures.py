"""The adventures that come with the installed rulesets."""

from functools import cache

from msgspec import Struct

from engine.names import did_you_mean, name_key
from engine.refusal import Refusal
from engine.rulesets import installed
from engine.scenario import read_scenario


class Adventure(Struct, frozen=True):
    title: str
    rules: str
    file: bytes


@cache
def bundled() -> dict[str, Adventure]:
    """By `ruleset/name`."""
    return {
        f"{key}/{name}": Adventure(read_scenario(file).title, ruleset.title, file)
        for key, ruleset in installed().items()
        for name, file in ruleset.adventures.items()
    }


def adventure_named(name: str) -> Adventure:
    for key, adventure in bundled().items():
        if name_key(key) == name_key(name):
            return adventure
    hint = did_you_mean(name, bundled()) or f" This site has: {', '.join(bundled()) or 'none'}."
    raise Refusal(f"There is no adventure “{name[:80]}”.{hint}")
