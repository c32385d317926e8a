"""Mends typed lines that call a renamed thing by only part of its name, such as `attack Chief`."""

from collections.abc import Callable, Iterator
from itertools import combinations, islice
from typing import TypeVar

from engine.history.renaming.replacement import Replacement
from engine.names import MIN_PART, matching, name_key

T = TypeVar("T")
MOST_TRIES = 32


def with_short_forms(
    change: Replacement, typed: T, apply: Callable[[Replacement, T], T], works: Callable[[T], bool]
) -> T:
    """Applies the change, and replaces the fewest parts of the old name that make `typed` work again.

    A part of a name may also be an ordinary word, so no more are replaced.
    """
    typed = apply(change, typed)
    forms = [
        each
        for each in _short_forms(change.old)
        if not matching(each, {0: change.new}) and apply(_of(change, (each,)), typed) != typed
    ]
    if not forms or works(typed):
        return typed
    choices = (some for count in range(1, len(forms) + 1) for some in combinations(forms, count))
    tries = (apply(_of(change, some), typed) for some in islice(choices, MOST_TRIES))
    return next(filter(works, tries), typed)


def _of(change: Replacement, forms: tuple[str, ...]) -> Replacement:
    return Replacement(forms[0], change.new, also=forms, sparing=(change.new, *change.sparing))


def _short_forms(name: str) -> Iterator[str]:
    """Yields each part of the name that `matching` would take for it, the longest from each word first."""
    key = name_key(name)
    for start in (place for place in range(len(key)) if place == 0 or key[place - 1] == " "):
        for end in range(len(key), start, -1):
            form, ends_a_word = key[start:end], key[end : end + 1] in ("", " ")
            if form != key and not form.endswith(" ") and (ends_a_word or len(form) >= MIN_PART):
                yield form
