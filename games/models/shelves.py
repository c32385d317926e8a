"""How a state is stored: its JSON, after a line with the keys of its shelves if it has any."""

from functools import lru_cache
from hashlib import sha256
from typing import Any

from django.db import models
from django.db.models.query_utils import DeferredAttribute

from engine.log import encode, read_shelf, read_state
from engine.shelves import Parted, Shelf, unshelve
from engine.state import State

# About 25 MB in a process, when it is full of the benchmark's NPCs.
SHELVES_REMEMBERED = 256


class StoredShelf(models.Model):
    """Its key is a hash, so it never changes. None is deleted, as a reader may be about to ask for it."""

    key = models.TextField(primary_key=True)
    campaign = models.ForeignKey("Campaign", models.CASCADE)
    text = models.TextField()


class _Whole(DeferredAttribute):
    def __get__(self, row: Any, owner: Any = None) -> Any:
        text = super().__get__(row, owner)
        return encode(state_in(text)) if row is not None and _keys_in(text) else text

    def __set__(self, row: Any, text: str) -> None:
        vars(row)[self.field.attname] = text


class StateField(models.TextField):  # type: ignore[type-arg]
    """Its attribute is always the JSON of the whole state, which programs rely on.

    The busy paths take it `as_stored` instead, as `values()` gives it.
    """

    descriptor_class = _Whole


def as_stored(row: Any) -> str:
    return str(vars(row).get("whole_state") or row.whole_state)


def state_in(stored: str) -> State:
    """Its retired characters are shared with other states, so never change a dictionary in it."""
    return parts_in(stored).whole


def parts_in(stored: str) -> Parted:
    if keys := _keys_in(stored):
        return unshelve(read_state(stored.partition("\n")[2]), _shelves(keys))
    state = read_state(stored)
    return Parted(state, state)


def put_away(campaign_id: int, parts: Parted, before: Parted, stored_before: str) -> str:
    """The text to store in place of the campaign's last. It stores each shelf that the last did not have."""
    if not parts.shelves:
        return encode(parts.rest)
    keys = _keys_in(stored_before)
    if parts.shelves is not before.shelves:
        known = dict(zip(map(id, before.shelves), keys, strict=True))
        keys = [known.get(id(each)) or _store(campaign_id, each, keys) for each in parts.shelves]
    return f"{' '.join(keys)}\n{encode(parts.rest)}"


def _store(campaign_id: int, shelf: Shelf, stored: list[str]) -> str:
    text = encode(shelf)
    key = sha256(f"{campaign_id} {text}".encode()).hexdigest()[:32]
    if key not in stored:
        row = StoredShelf(key=key, campaign_id=campaign_id, text=text)
        StoredShelf.objects.bulk_create(
            [row], update_conflicts=True, unique_fields=["key"], update_fields=["text"]
        )
    _remembered(key)[:] = [shelf]
    return key


def _shelves(keys: list[str]) -> tuple[Shelf, ...]:
    places = {key: _remembered(key) for key in keys}
    if missing := [key for key, place in places.items() if not place]:
        for key, text in StoredShelf.objects.filter(pk__in=missing).values_list("key", "text"):
            places[key][:] = [read_shelf(text)]
    if not all(places.values()):
        raise StoredShelf.DoesNotExist(
            "A state's shelf is missing. `turnpost manage rebuild` makes it again."
        )
    return tuple(place[0] for place in places.values())


def _keys_in(stored: str) -> list[str]:
    return [] if stored.startswith("{") else stored[: stored.find("\n")].split()


@lru_cache(SHELVES_REMEMBERED)
def _remembered(key: str) -> list[Shelf]:
    """Empty until the caller fills it, so that all that are missing can be fetched together."""
    return []
