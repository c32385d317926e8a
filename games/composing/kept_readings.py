"""Reads a desk's prose once. The desk is drawn again on every save, and a reading takes milliseconds."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, lru_cache
from hashlib import sha256
from typing import TypeVar, cast

from engine.commands.accepting import as_its_player, before_anyone_acts
from engine.events import log
from engine.reading.prose import read_npc_prose, read_prose
from engine.reading.prose.readings import Reading, Readings
from engine.refusal import Refusal
from engine.world.character import Character
from engine.world.state import State
from games.composing.readings import readings_of_post

Found = TypeVar("Found")
MOST_STATES = 32
MOST_TEXTS = 1000
_NOTHING = Readings((Reading(),))


@lru_cache(MOST_STATES)
def _kept_for(state_digest: bytes) -> dict[bytes, object]:
    return {}


class KeptReadings:
    """A reading depends on nothing but its key, which is the whole state and the text, so none goes stale."""

    def __init__(self, state: State, gm: int | None) -> None:
        self._state, self._gm = before_anyone_acts(state), gm

    def of_action(self, character: Character, text: str) -> Readings:
        key = "action", self._gm, character.id, text
        return self._once(key, lambda: read_prose(*self.known_to(character), character.id, text), _NOTHING)

    def of_post(self, character: Character, source: str) -> Readings:
        key = "post", self._gm, character.id, source
        return self._once(
            key, lambda: readings_of_post(*self.known_to(character), character.id, source), _NOTHING
        )

    def of_npcs(self, text: str) -> dict[int, Readings]:
        return self._once(("npcs", text), lambda: read_npc_prose(self._state, text), {})

    def known_to(self, character: Character) -> tuple[State, int | None]:
        return as_its_player(self._state, self._gm, character)

    @cached_property
    def _kept(self) -> dict[bytes, object]:
        return _kept_for(sha256(log.encode(self._state).encode()).digest())

    def _once(self, key: tuple[object, ...], read: Callable[[], Found], nothing: Found) -> Found:
        """Words that cannot be read give `nothing`, since the GM must still get to the desk."""
        digest = sha256(repr(key).encode()).digest()
        if (found := self._kept.get(digest)) is None:
            if len(self._kept) >= MOST_TEXTS:
                self._kept.clear()
            found = nothing
            with suppress(Refusal):
                found = read()
            self._kept[digest] = found
        return cast(Found, found)
