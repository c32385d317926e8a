"""Parts a state from its retired characters, which only grow in number and seldom change.

The rules always have the whole state. This is for whoever stores one after every event.
"""

from collections.abc import Iterable
from itertools import islice
from operator import is_
from typing import Any, Final

from msgspec import Struct
from msgspec.structs import astuple, replace

from engine.world.character import Character
from engine.world.meter import MeterRule
from engine.world.plan import Plan
from engine.world.state import State

# Fewer would cost less to store again than to fetch apart.
FEWEST_SHELVED: Final = 8
PLACES: Final = 32


class Shelf(Struct, frozen=True):
    """A slice of each dictionary that is keyed by character, holding its retired characters.

    Their order is the order of play, so None keeps the place of one who has not retired.
    """

    characters: dict[int, Character | None]
    plans: dict[int, Plan | None]
    meter_rules: dict[int, dict[str, MeterRule] | None]

    def is_same(self, other: "Shelf") -> bool:
        """Whether both hold the very same objects in the same order, which is quicker than comparing them."""
        return all(
            list(ours) == list(theirs) and all(map(is_, ours.values(), theirs.values()))
            for ours, theirs in zip(astuple(self), astuple(other), strict=True)
        )


class Parted(Struct, frozen=True):
    whole: State
    rest: State
    shelves: tuple[Shelf, ...] = ()


def shelve(state: State, before: Parted | None = None) -> Parted:
    """Splits the retired characters off a state. An unchanged shelf of `before` is reused as it is."""
    earlier = before.shelves if before else ()
    if before and earlier and (rest := _rest_if_only_the_living_changed(state, before)):
        return Parted(state, rest, earlier)
    retired = [key for key, each in state.characters.items() if each.retired]
    if len(retired) < FEWEST_SHELVED:
        return Parted(state, state)
    reach, gone = list(state.characters).index(retired[-1]) + 1, set(retired)
    rests, runs = zip(*(_part(each, reach, gone) for each in _by_character(state)), strict=True)
    shelves = [Shelf(*each) for each in zip(*runs, strict=True)]
    for number, (old, new) in enumerate(zip(earlier, shelves, strict=False)):
        shelves[number] = old if old.is_same(new) else new
    return Parted(state, _with(state, rests), tuple(shelves))


def unshelve(rest: State, shelves: tuple[Shelf, ...]) -> Parted:
    merged: list[dict[int, Any]] = [{}, {}, {}]
    for parts in (*map(astuple, shelves), _by_character(rest)):
        for whole, part in zip(merged, parts, strict=True):
            whole.update(part)
    return Parted(_with(rest, merged), rest, shelves)


def _rest_if_only_the_living_changed(state: State, before: Parted) -> State | None:
    """Returns the state without its retired characters if no shelf changed, which is usual, or else None."""
    everyone, earlier = state.characters, before.whole.characters
    if state.screen is not before.whole.screen or everyone.keys() != earlier.keys():
        return None
    living = {key: everyone[key] for key in before.rest.characters}
    is_all = all(map(is_, (earlier | living).values(), everyone.values()))
    if not is_all or any(each.retired for each in living.values()):
        return None
    return replace(state, characters=living, screen=before.rest.screen)


def _part(
    entries: dict[int, Any], reach: int, retired: set[int]
) -> tuple[dict[int, Any], list[dict[int, Any]]]:
    """Returns what is left of a dictionary, and the slices that its first `reach` entries make."""
    left = islice(entries.items(), reach)
    runs = [
        {key: each if key in retired else None for key, each in islice(left, PLACES)}
        for _ in range(0, reach, PLACES)
    ]
    living = {key: entries[key] for key in islice(entries, reach) if key not in retired}
    return living | dict(islice(entries.items(), reach, None)), runs


def _by_character(state: State) -> tuple[dict[int, Any], ...]:
    return state.characters, state.screen.plans, state.screen.meter_rules


def _with(state: State, dictionaries: Iterable[dict[int, Any]]) -> State:
    characters, plans, meter_rules = dictionaries
    screen = replace(state.screen, plans=plans, meter_rules=meter_rules)
    # A screen is left out of the JSON only while it is the very object that is the default.
    is_bare = not (plans or meter_rules or state.screen.plans or state.screen.meter_rules)
    return replace(state, characters=characters, screen=state.screen if is_bare else screen)
