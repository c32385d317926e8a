"""Finds those of the cast who pass a test, asking again only about the sheets that have changed.

Each actor looks over the cast many times, and between two looks a sheet or two has changed.
"""

from collections.abc import Callable, Hashable
from functools import lru_cache
from itertools import compress, count
from operator import is_not
from typing import NamedTuple

from engine.world.character import Character
from engine.world.state import State

TESTS_KEPT = 64


class _Sifted(NamedTuple):
    state: State
    sheets: list[Character]
    passes: list[bool]
    found: tuple[Character, ...]


class _Sieve:
    def __init__(self) -> None:
        self.latest = _Sifted(State(), [], [], ())


@lru_cache(maxsize=TESTS_KEPT)
def _sieve_for(test: Callable[..., bool], terms: tuple[Hashable, ...]) -> _Sieve:
    return _Sieve()


def those(state: State, test: Callable[..., bool], *terms: Hashable) -> tuple[Character, ...]:
    """Returns, in order, those of the cast for whom `test(state, character, *terms)` is true.

    The test may read only the sheet, its terms and `state.own`. Name it, since a lambda is new each time.
    """
    sieve = _sieve_for(test, terms)
    # Read once and never changed, because another thread may put its own state here at any moment.
    known, old, passes, found = sieve.latest
    is_same_game = known.own is state.own and len(old) == len(state.characters)
    if is_same_game and known.characters is state.characters:
        return found
    sheets = list(state.characters.values())
    if is_same_game:
        passes = passes.copy()
        for place in compress(count(), map(is_not, sheets, old)):
            passes[place] = not sheets[place].retired and test(state, sheets[place], *terms)
    else:
        passes = [not each.retired and test(state, each, *terms) for each in sheets]
    found = tuple(compress(sheets, passes))
    sieve.latest = _Sifted(state, sheets, passes, found)
    return found
