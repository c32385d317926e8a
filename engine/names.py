"""Names as people type them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import lru_cache
from itertools import count
from typing import Protocol, TypeVar

from engine.english import CARDINALS, ORDINALS
from engine.refusal import Refusal
from engine.secret_marks import require_no_secret


class HasName(Protocol):
    @property
    def name(self) -> str: ...


T = TypeVar("T")
N = TypeVar("N", bound=HasName)

MAX_NAME = 80
MIN_PART = 3
_NUMBER_LAST = re.compile(rf"(.*[^\d #])(?: ?#| )?([0-9]{{1,4}})|(.+) ({'|'.join(CARDINALS)})")
_NUMBER_FIRST = re.compile(rf"(?:([0-9]{{1,4}})(?:st|nd|rd|th)|({'|'.join(ORDINALS)})) (.+)")
_STRAIGHT = str.maketrans("‘’“”–—", "''\"\"--")


def name_key(name: str) -> str:
    """Equal for names that differ only in case, spacing, quotes, dashes or how an accent is encoded."""
    return _key(name) if len(name) <= MAX_NAME else _key.__wrapped__(name)


# The rules ask for the same few names thousands of times in a turn.
@lru_cache(maxsize=4096)
def _key(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).translate(_STRAIGHT).casefold().split())


def tidy_name(name: str, what: str = "name", limit: int = MAX_NAME) -> str:
    tidied = " ".join(unicodedata.normalize("NFC", name).split())
    if not tidied:
        raise Refusal(f"The {what} is empty. Type one.")
    if len(tidied) > limit:
        raise Refusal(f"The {what} is too long: it may have {limit} characters.")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in tidied):
        raise Refusal(f"The {what} holds a control character. Type it again.")
    if "/" in tidied:
        require_no_secret(tidied, what, is_name=True)
    return tidied


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A sentence, with its leading space, that offers the nearest name; or nothing."""
    by_key = {name_key(each): each for each in known}
    nearest = get_close_matches(name_key(name[: MAX_NAME * 2]), by_key, n=1, cutoff=0.5)
    return f" Did you mean “{by_key[nearest[0]]}”?" if nearest else ""


def figure_key(name: str) -> str:
    return name_key(name).replace(" ", "_")


def figure_name(typed: str, what: str) -> str:
    """The name of a stat or meter, in the form that a roll can read after an @."""
    name = figure_key(tidy_name(typed, f"{what}'s name", 40))
    if not re.fullmatch(r"[^\W\d]\w*", name):
        raise Refusal(f"“{typed}” cannot name a {what}. Use letters and digits, starting with a letter.")
    return name


def split_modifier(text: str) -> tuple[str, int]:
    """`High ground +2` as its name and amount. The amount is 0 if there is none."""
    match = re.fullmatch(r"(.*\S) \(?([-+−–]) ?([0-9]{1,12})%?\)?", text)
    return (match[1], int(match[3]) * (1 if match[2] == "+" else -1)) if match else (text, 0)


def matching(typed: str, known: Mapping[T, str]) -> list[T]:
    """Those with exactly this name; failing that, those with these words in it; failing that, their start."""
    key = name_key(typed)
    keys = {each: f" {name_key(name)} " for each, name in known.items()}
    return (
        [each for each, name in keys.items() if name == f" {key} "]
        or [each for each, name in keys.items() if f" {key} " in name]
        or _matching_number(key, keys)
        or [each for each, name in keys.items() if _may_be_a_start(key) and f" {key}" in name]
    )


def _may_be_a_start(key: str) -> bool:
    """“Rat 1” is not the start of “Rat 10”."""
    return len(key) >= MIN_PART and not key[-1].isdecimal()


def split_number(key: str) -> tuple[str, int | None]:
    """“rat 2”, “rat #2”, “rat2”, “rat two” and “second rat” are each the kind “rat” and the number 2."""
    if said := _NUMBER_FIRST.fullmatch(key):
        return said[3], int(said[1]) if said[1] else ORDINALS.index(said[2]) + 1
    if said := _NUMBER_LAST.fullmatch(key):
        return (said[3], CARDINALS.index(said[4]) + 1) if said[3] else (said[1], int(said[2]))
    return key, None


def _matching_number(key: str, keys: Mapping[T, str]) -> list[T]:
    """The first of a kind has no number in its name, and answers to 1."""
    kind, number = split_number(key)
    if number is None:
        return []
    for ending in (f" {kind} {number} ", f" {kind} ") if number == 1 else (f" {kind} {number} ",):
        whole = [each for each, name in keys.items() if name == ending]
        if found := whole or [each for each, name in keys.items() if name.endswith(ending)]:
            return found
    return []


def matching_either(typed: str, known: Mapping[T, str], others: Mapping[T, str]) -> list[T]:
    """As `matching`, for things that may have a second name."""
    if not others:
        return matching(typed, known)
    both = {(each, side): name for side, names in enumerate((known, others)) for each, name in names.items()}
    return list(dict.fromkeys(each for each, _ in matching(typed, both)))


def pick(typed: str, known: Mapping[T, str], what: str, *, whole: bool = False) -> T:
    """The one thing that this name, or part of a name, means."""
    found = matching(typed, known)
    if whole:
        key = name_key(typed)
        found = [each for each in found if key in (name_key(known[each]), f"{name_key(known[each])} 1")]
    if not found:
        raise Refusal(f"There is no {what} “{typed[:MAX_NAME]}”.{did_you_mean(typed, known.values())}")
    if len(found) > 1:
        raise Refusal(f"“{typed}” could be {' or '.join(known[each] for each in found[:5])}. Say which.")
    return found[0]


def pick_word(typed: str, words: Iterable[str], what: str, *, whole: bool = False) -> str:
    """Returns the one of these words that was typed, or part of it."""
    return pick(typed, {each: each for each in words}, what, whole=whole)


def pick_named(typed: str, things: Iterable[N], what: str, *, whole: bool = False) -> N:
    """Returns the one of these things whose name was typed, or part of it."""
    listed = list(things)
    return listed[pick(typed, {place: each.name for place, each in enumerate(listed)}, what, whole=whole)]


def numbered(name: str, taken: Iterable[str]) -> str:
    """For one more of a kind: the first of “Guard 2”, “Guard 3” and so on that is free."""
    keys, stem = set(map(name_key, taken)), re.sub(r" [0-9]+$", "", name.strip())[: MAX_NAME - 5]
    return next(f"{stem} {n}" for n in range(2, len(keys) + 3) if name_key(f"{stem} {n}") not in keys)


def free_name(name: str, taken: Iterable[str]) -> str:
    """The name, numbered if it is taken."""
    keys = set(map(name_key, taken))
    names = (name if number == 1 else f"{name[: MAX_NAME - 4]} {number}" for number in count(1))
    return next(each for each in names if name_key(each) not in keys)
