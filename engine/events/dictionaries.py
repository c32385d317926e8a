"""Changes one entry of a dictionary without touching the original."""

from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


def put(entries: dict[K, V], key: K, value: V | None) -> dict[K, V]:
    """Returns a copy with the key set to the value, or with None, without the key."""
    if value is None:
        return {other: each for other, each in entries.items() if other != key} if key in entries else entries
    return {**entries, key: value}


def rekeyed(things: dict[K, V], old: K, new: K) -> dict[K, V]:
    """Returns a copy in which `new` has the value and the place of `old`, if that is there."""
    if old not in things:
        return things
    return {new if key == old else key: each for key, each in things.items() if key == old or key != new}
