"""Finds the few who may have a passive, so that a rule need not work out everyone's passives."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from engine.consequence import USER
from engine.names import name_key
from engine.rulesets.icrpg import book_lists, holdings
from engine.world.character import Character
from engine.world.entry import Entry
from engine.world.pack import pack_of
from engine.world.sifting import those
from engine.world.state import State


class _Source(NamedTuple):
    """An entry that gives the passive: by being held, or if `lasting`, by a condition of its name."""

    key: str
    kind: str
    lasting: bool


def bearers(state: State, verb: str, *, aura: bool, word: str = "") -> tuple[Character, ...]:
    """In the cast's order. An aura works on the bearer's neighbours, and any other passive on the bearer.

    With `word`, only a passive that names it counts, as a bonus does its stat.
    It goes by names alone, so `IcrpgPassives` has the last word on whether the passive is in force.
    """
    if not (state.own.pack or state.own.all_entries or _in_the_book(verb, aura, word)):
        return ()
    return those(state, _may_bear, verb, aura, word)


def _may_bear(state: State, character: Character, verb: str, aura: bool, word: str) -> bool:
    # A pack's entries are read as they are needed, so only those that someone has are looked at.
    pack = pack_of(state).entries
    had = (*character.conditions, *character.traits, *map(name_key, character.items)) if pack else ()
    added = {key: pack[key] for key in had if key in pack} | state.own.all_entries
    return any(
        _has(character, each)
        for each in (*_in_the_book(verb, aura, word), *_sources(added, verb, aura, word))
    )


def _has(character: Character, source: _Source) -> bool:
    if source.lasting:
        return source.key in character.conditions
    if source.kind == "ability":
        return source.key in character.traits
    return holdings.may_hold(character, source.key)


@lru_cache(maxsize=1024)
def _in_the_book(verb: str, aura: bool, word: str) -> tuple[_Source, ...]:
    return tuple(_sources(book_lists.catalogue(), verb, aura, word))


def _sources(entries: Mapping[str, Entry], verb: str, aura: bool, word: str) -> Iterator[_Source]:
    for key, entry in entries.items():
        for rules, lasting in (entry.passives, False), (entry.lasting, True):
            if any(
                e.verb == verb and (e.on != USER) == aura and (not word or word in e.words) for e in rules
            ):
                yield _Source(key, entry.kind, lasting)
