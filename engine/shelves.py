"""Parts a state from its retired characters, which only grow in number and seldom change.

The rules always have the whole state. This is for whoever stores one after every event.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, compress, islice
from operator import is_, is_not
from typing import Any, Final

from msgspec import Struct
from msgspec.structs import astuple, replace

from engine.state import Character, State
from engine.world.meter import MeterRule
from engine.world.plan import Plan

# Fewer would cost less to store again than to fetch apart.
FEWEST_SHELVED: Final = 8
PLACES: Final = 32


class Shelf(Struct, frozen=True):
    """A run of each dictionary that is keyed by character.

    Their order is the order of play, so None keeps the place of one who has not retired.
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


def shelve(state: State, earlier: Sequence[Shelf] = ()) -> tuple[State, Sequence[Shelf]]:
    """The rest of the state, and its shelves. Any of the `earlier` that is still right is given again."""
    if earlier and (rest := _without(state, earlier)):
        return rest, earlier
    retired = [key for key, each in state.characters.items() if each.retired]
    if len(retired) < FEWEST_SHELVED:
        return state, ()
    reach, gone = list(state.characters).index(retired[-1]) + 1, set(retired)
    runs = (_runs(each, reach, gone) for each in _by_character(state))
    shelves = [Shelf(*each) for each in zip(*runs, strict=True)]
    for number, (old, new) in enumerate(zip(earlier, shelves, strict=False)):
        shelves[number] = old if old.is_same(new) else new
    rest = _without(state, shelves)
    assert rest is not None
    return rest, shelves


def _runs(entries: dict[int, Any], reach: int, retired: set[int]) -> Iterator[dict[int, Any]]:
    left = islice(entries.items(), reach)
    for _ in range(0, reach, PLACES):
        yield {key: each if key in retired else None for key, each in islice(left, PLACES)}


def _without(state: State, shelves: Sequence[Shelf]) -> State | None:
    """None unless they are the state's own. It runs for every write, so the long loops are left to C."""
    rests, reach = [], sum(len(each.characters) for each in shelves)
    for entries, *runs in zip(_by_character(state), *map(astuple, shelves), strict=True):
        keys, shelved = list(chain(*runs)), list(chain(*map(dict.values, runs)))
        differing = list(compress(range(reach), map(is_not, shelved, entries.values())))
        if keys != list(islice(entries, reach)) or any(shelved[each] is not None for each in differing):
            return None
        playing = {keys[each]: entries[keys[each]] for each in differing}
        rests.append(playing | dict(islice(entries.items(), reach, None)))
    return None if any(each.retired for each in rests[0].values()) else _with(state, rests)


def unshelve(rest: State, shelves: Iterable[Shelf]) -> State:
    merged: list[dict[int, Any]] = [{}, {}, {}]
    for parts in (*map(astuple, shelves), _by_character(rest)):
        for whole, part in zip(merged, parts, strict=True):
            whole.update(part)
    return _with(rest, merged)


def _by_character(state: State) -> tuple[dict[int, Any], ...]:
    return state.characters, state.screen.plans, state.screen.meter_rules


def _with(state: State, dictionaries: Iterable[dict[int, Any]]) -> State:
    characters, plans, meter_rules = dictionaries
    screen = replace(state.screen, plans=plans, meter_rules=meter_rules)
    # A screen is left out of the JSON only while it is the very object that is the default.
    is_bare = not (plans or meter_rules or state.screen.plans or state.screen.meter_rules)
    return replace(state, characters=characters, screen=state.screen if is_bare else screen)
