"""Changes one entry of a dictionary without touching the original."""

from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


def put(entries: dict[K, V], key: K, value: V | None) -> dict[K, V]:
    """Returns a copy with the key set to the value, or with None, without the key."""
    if value is None:
        return {other: each for other, each in entries.items() if other != key} if key in entries else entries
    return {**entries, key: value}
