"""The states that a retcon could go back to, kept on disk so that a long log needs no more memory."""

from typing import IO

from engine.log import encode, read_state
from engine.refusal import Refusal
from engine.state import State


class PastStates:
    def __init__(self, scratch: IO[bytes]) -> None:
        self._scratch = scratch
        self._offsets: dict[int, int] = {}

    def keep(self, seq: int, state: State) -> None:
        self._offsets[seq] = self._scratch.seek(0, 2)
        self._scratch.write(encode(state).encode() + b"\n")

    def go_back_to(self, seq: int) -> State:
        if seq not in self._offsets:
            raise Refusal(f"it goes back to event {seq}, where no turn that still stands ended.")
        while next(reversed(self._offsets)) > seq:
            self._offsets.popitem()
        self._scratch.seek(self._offsets[seq])
        return read_state(self._scratch.readline())
