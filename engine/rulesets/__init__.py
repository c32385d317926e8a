"""Finds the rulesets, ours and other packages' alike, by entry point."""

from collections.abc import Mapping
from functools import cache
from importlib.metadata import entry_points

from engine.names import did_you_mean, name_key
from engine.refusal import Refusal
from engine.ruleset import Ruleset


@cache
def installed() -> Mapping[str, Ruleset]:
    """In the order that pages list them."""
    found = {name_key(point.name): point.load()() for point in entry_points(group="turnpost.rulesets")}
    return dict(sorted(found.items(), key=lambda each: (not each[1].is_usual, each[1].title)))


def ruleset_named(name: str) -> Ruleset:
    try:
        return installed()[name_key(name)]
    except KeyError:
        hint = did_you_mean(name, installed()) or f" This site has: {', '.join(installed())}."
        raise Refusal(f"There is no ruleset “{name}”.{hint}") from None
