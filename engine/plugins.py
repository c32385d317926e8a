"""Loads the rulesets, ours and other packages' alike, by entry point."""

from collections.abc import Mapping
from functools import cache
from importlib.metadata import entry_points
from typing import ClassVar, TypeVar

from engine.names import did_you_mean, name_key
from engine.refusal import Refusal


class Plugin:
    """The part of a ruleset that lists it on the site."""

    title: ClassVar[str]
    summary: ClassVar[str]
    # Whether the form for a new campaign starts with this one chosen.
    is_usual: ClassVar[bool] = False


Part = TypeVar("Part", bound=Plugin)


@cache
def loaded() -> Mapping[str, Plugin]:
    """Every installed ruleset by name, in the order that pages list them."""
    found = {name_key(point.name): point.load()() for point in entry_points(group="turnpost.rulesets")}
    return dict(sorted(found.items(), key=lambda each: (not each[1].is_usual, each[1].title)))


def plugin_named(name: str, part: type[Part]) -> Part:
    """The ruleset of this name, typed as `part`: `Ruleset`, or the base of it that a lower floor knows."""
    found = loaded().get(name_key(name))
    if found is None:
        hint = did_you_mean(name, loaded()) or f" This site has: {', '.join(loaded())}."
        raise Refusal(f"There is no ruleset “{name}”.{hint}")
    if not isinstance(found, part):
        raise TypeError(f"The ruleset “{name}” must be a subclass of engine.ruleset.Ruleset.")
    return found
