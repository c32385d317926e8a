"""Reads prose once. A desk or a thread is drawn again and again, and a reading takes milliseconds."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from hashlib import sha256
from time import monotonic
from typing import TypeVar, cast

from engine.commands.accepting import as_its_player, before_anyone_acts
from engine.events import log
from engine.reading.prose import read_npc_prose, read_prose
from engine.reading.prose.readings import Reading, Readings
from engine.refusal import Refusal
from engine.world.audience import Audience
from engine.world.character import Character
from engine.world.state import State
from games.composing.choices import Choices, choices_for
from games.composing.readings import readings_of_post

Found = TypeVar("Found")
# Asked, with a character's id, before reading any of their words that have not been read.
MayRead = Callable[[int], bool]
MOST_STATES = 32
MOST_TEXTS = 2000
MOST_POSTS = 512
# For one request. A very large turn is read over several.
READING_SECONDS = 1.5
_NOTHING = Readings((Reading(),))


@lru_cache(MOST_STATES)
def _kept_for(state_digest: bytes) -> dict[bytes, object]:
    return {}


@lru_cache(MOST_POSTS)
def _kept_of_post(digest: bytes) -> list[Choices]:
    return []


def kept_choices(
    state: State, by: int | None, character: int, text: str, audiences: Sequence[Audience]
) -> Choices:
    """The choices under a post. They are kept apart, so that many readers do not crowd out a desk's."""
    kept = _kept_of_post(_digest(log.encode(state), by, character, text, audiences))
    if not kept:
        kept.append(choices_for(state, by, character, text, audiences))
    return kept[0]


def _time_limit() -> MayRead:
    """Allows reading for `READING_SECONDS`. The first is always allowed, so each request gets further."""
    started: list[float] = []

    def may_read(character: int) -> bool:
        if started:
            return monotonic() - started[0] < READING_SECONDS
        started.append(monotonic())
        return True

    return may_read


def _digest(*key: object) -> bytes:
    return sha256(repr(key).encode()).digest()


class KeptReadings:
    """A reading depends on nothing but its key, which is the whole state and the text, so none goes stale."""

    def __init__(self, state: State, gm: int | None, may_read: MayRead | None = None) -> None:
        self._state, self._gm, self._may_read = before_anyone_acts(state), gm, may_read or _time_limit()
        # The characters whose words were put off, and so have no readings this time.
        self.unread: set[int] = set()

    def of_action(self, character: Character, text: str) -> Readings:
        return self._of(read_prose, "action", character, text)

    def of_post(self, character: Character, source: str) -> Readings:
        return self._of(readings_of_post, "post", character, source)

    def of_npcs(self, text: str) -> dict[int, Readings]:
        return self._once(_digest("npcs", text), lambda: read_npc_prose(self._state, text), {})

    def known_to(self, character: Character) -> tuple[State, int | None]:
        return as_its_player(self._state, self._gm, character)

    @cached_property
    def _kept(self) -> dict[bytes, object]:
        return _kept_for(sha256(log.encode(self._state).encode()).digest())

    def _of(
        self,
        read: Callable[[State, int | None, int, str], Readings],
        kind: str,
        character: Character,
        text: str,
    ) -> Readings:
        digest = _digest(kind, self._gm, character.id, text)
        if digest not in self._kept and not self._may_read(character.id):
            self.unread.add(character.id)
            return _NOTHING
        return self._once(digest, lambda: read(*self.known_to(character), character.id, text), _NOTHING)

    def _once(self, digest: bytes, read: Callable[[], Found], nothing: Found) -> Found:
        """Words that cannot be read give `nothing`, since the GM must still get to the desk."""
        if (found := self._kept.get(digest)) is None:
            if len(self._kept) >= MOST_TEXTS:
                self._kept.clear()
            found = nothing
            with suppress(Refusal):
                found = read()
            self._kept[digest] = found
        return cast(Found, found)
