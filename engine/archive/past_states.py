"""The states that a retcon could go back to, kept on disk so that a long log needs no more memory."""

from typing import IO

from engine.events.log import encode, read_shelf, read_state
from engine.refusal import Refusal
from engine.world.retired import shelve, unshelve
from engine.world.state import State


class PastStates:
    """Keeps each state in a scratch file, as a line of its shelves' offsets and a line with the rest."""

    def __init__(self, scratch: IO[bytes]) -> None:
        self._scratch = scratch
        self._offsets: dict[int, int] = {}
        self._last = shelve(State())
        self._places: list[int] = []

    def keep(self, seq: int, state: State) -> None:
        parts = shelve(state, self._last)
        known = dict(zip(map(id, self._last.shelves), self._places, strict=True))
        places = [
            known[id(each)] if id(each) in known else self._write(encode(each)) for each in parts.shelves
        ]
        self._last, self._places = parts, places
        self._offsets[seq] = self._write(f"{' '.join(map(str, places))}\n{encode(parts.rest)}")

    def go_back_to(self, seq: int) -> State:
        if seq not in self._offsets:
            raise Refusal(f"it goes back to event {seq}, where no turn that still stands ended.")
        while next(reversed(self._offsets)) > seq:
            self._offsets.popitem()
        places = self._line_at(self._offsets[seq]).split()
        rest = read_state(self._scratch.readline())
        return unshelve(rest, tuple(read_shelf(self._line_at(int(each))) for each in places)).whole

    def _write(self, text: str) -> int:
        offset = self._scratch.seek(0, 2)
        self._scratch.write(text.encode() + b"\n")
        return offset

    def _line_at(self, offset: int) -> bytes:
        self._scratch.seek(offset)
        return self._scratch.readline()
