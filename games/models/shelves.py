"""How a row stores a state: retired characters on shelves, and the rest as JSON."""

from functools import cached_property, lru_cache
from hashlib import sha256
from typing import Any, Self

from django.contrib.postgres.fields import ArrayField
from django.db import models

from engine.events.log import encode, read_shelf, read_state
from engine.world.retired import Parted, Shelf, shelve, unshelve
from engine.world.state import State


class StoredShelf(models.Model):
    """Some retired characters, keyed by the hash of their text. It stays while snapshots may name it."""

    key = models.TextField(primary_key=True)
    campaign = models.ForeignKey("Campaign", models.CASCADE)
    text = models.TextField()


class HasState(models.Model):
    """A row with an unfiltered state. Pages and the API use a `Reader`'s state instead."""

    state_json = models.TextField(default="{}")
    shelf_keys = ArrayField(models.TextField(), default=list)

    class Meta:
        abstract = True

    @property
    def state(self) -> State:
        return self._parts.whole

    @property
    def whole_state(self) -> str:
        """The state's JSON with its retired characters, as an archive holds it."""
        return self.state_json if self.state_json and not self.shelf_keys else encode(self.state)

    def set_state(self, state: State, campaign_id: int) -> None:
        """Stores the shelves that are new. The caller saves the row."""
        before = self._parts
        self._parts = parts = shelve(state, before)
        known = dict(zip(map(id, before.shelves), self.shelf_keys, strict=True))
        keys, new = [], {}
        for shelf in parts.shelves:
            if (key := known.get(id(shelf))) is None:
                text = encode(shelf)
                key = sha256(f"{campaign_id} {text}".encode()).hexdigest()[:32]
                if key not in self.shelf_keys:
                    new[key] = StoredShelf(key=key, campaign_id=campaign_id, text=text)
            keys.append(key)
        StoredShelf.objects.bulk_create(
            new.values(), update_conflicts=True, unique_fields=["key"], update_fields=["text"]
        )
        self.state_json, self.shelf_keys = encode(parts.rest), keys

    def without_shelves(self) -> Self:
        """Leaves retired characters out of `state`, which saves a list a query a row. Never save the row."""
        rest = read_state(self.state_json)
        self._parts = Parted(rest, rest)
        return self

    def clear_state(self) -> None:
        """Empties the state without reading it, since it may be damaged."""
        self.state_json, self.shelf_keys, self._parts = "{}", [], shelve(State())

    def refresh_from_db(self, *args: Any, **kwargs: Any) -> None:
        super().refresh_from_db(*args, **kwargs)
        vars(self).pop("_parts", None)

    @cached_property
    def _parts(self) -> Parted:
        rest = read_state(self.state_json)
        if not self.shelf_keys:
            return Parted(rest, rest)
        return unshelve(rest, tuple(map(load_shelf, self.shelf_keys)))


@lru_cache(maxsize=256)
def load_shelf(key: str) -> Shelf:
    """The key is the hash of the shelf's text, so what it names cannot change.

    Every state in the process shares the result, so never change a dictionary in a retired character.
    """
    if row := StoredShelf.objects.filter(key=key).first():
        return read_shelf(row.text)
    raise StoredShelf.DoesNotExist("A state's shelf is missing. `turnpost manage rebuild` makes it again.")
