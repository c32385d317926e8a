"""Parts a state from its retired characters, which only grow in number and seldom change.

The rules always have the whole state. This is for whoever stores one after every event.
"""

from collections.abc import Iterable, Iterator, Set
from itertools import islice
from operator import is_
from typing import Any, Final, TypeVar

from msgspec import Struct
from msgspec.structs import astuple, replace

from engine.state import Character, State
from engine.world.meter import MeterRule
from engine.world.plan import Plan

PLACES: Final = 32

Entry = TypeVar("Entry")


class Shelf(Struct, frozen=True):
    """A run of each dictionary that is keyed by character. Their order is the order of play.

    So None keeps the place of one who has not retired.
    """

    characters: dict[int, Character | None]
    plans: dict[int, Plan | None]
    meter_rules: dict[int, dict[str, MeterRule] | None]

    def is_same(self, other: "Shelf") -> bool:
        """Of the very same objects. Equal ones may be in another order, and would take longer to compare."""
        return all(
            list(ours) == list(theirs) and all(map(is_, ours.values(), theirs.values()))
            for ours, theirs in zip(astuple(self), astuple(other), strict=True)
        )


def shelve(state: State) -> tuple[State, list[Shelf]]:
    """The rest of the state, and its shelves. There are none until there are enough retired to fill one."""
    if len(state.characters) < PLACES:
        return state, []
    retired = {key for key, each in state.characters.items() if each.retired}
    if len(retired) < PLACES:
        return state, []
    count = len(state.characters) // PLACES
    rests, runs = zip(*(_parted(each, retired, count) for each in _by_character(state)), strict=True)
    return _with(state, rests), [Shelf(*each) for each in zip(*runs, strict=True)]


def unshelve(rest: State, shelves: Iterable[Shelf]) -> State:
    merged: list[dict[int, Any]] = [{}, {}, {}]
    for parts in (*map(astuple, shelves), _by_character(rest)):
        for whole, part in zip(merged, parts, strict=True):
            whole.update(part)
    return _with(rest, merged)


def _parted(
    entries: dict[int, Entry], retired: Set[int], count: int
) -> tuple[dict[int, Entry], list[dict[int, Entry | None]]]:
    left: Iterator[tuple[int, Entry]] = iter(entries.items())
    runs = [{k: each if k in retired else None for k, each in islice(left, PLACES)} for _ in range(count)]
    playing = {key: entries[key] for key in islice(entries, count * PLACES) if key not in retired}
    return playing | dict(left), runs


def _by_character(state: State) -> tuple[dict[int, Any], ...]:
    return state.characters, state.screen.plans, state.screen.meter_rules


def _with(state: State, dictionaries: Iterable[dict[int, Any]]) -> State:
    characters, plans, meter_rules = dictionaries
    screen = replace(state.screen, plans=plans, meter_rules=meter_rules)
    # A screen is left out of the JSON only while it is the very object that is the default.
    is_bare = not (plans or meter_rules or state.screen.plans or state.screen.meter_rules)
    return replace(state, characters=characters, screen=state.screen if is_bare else screen)
