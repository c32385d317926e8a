"""Where faces come from: a seed and an address, or a script."""

import hashlib
import hmac
from collections import deque
from typing import Protocol

import msgspec

from engine.dice.limits import DiceError

SCHEME = 1
"""The version of the recipe in `SeededFaces`. Old rolls are verified by it, so it never changes in place."""

_DIGESTS = 2**256


class Address(msgspec.Struct, frozen=True, omit_defaults=True):
    """Who rolls, because of what, and for what. Under one seed, one address always gives the same faces."""

    actor: str
    cause: str
    purpose: str


class Faces(Protocol):
    def face(self, sides: int) -> int:
        """The next face, from 1 to `sides`."""


class SeededFaces:
    """The faces at one address. No other roll can change them."""

    def __init__(self, seed: bytes, address: Address) -> None:
        self._seed = seed
        self._prefix = _number(SCHEME) + _text(address.actor) + _text(address.cause) + _text(address.purpose)
        self._index = 0

    def face(self, sides: int) -> int:
        if not 1 <= sides <= _DIGESTS:
            raise DiceError(f"There is no die with {sides} sides. Use one such as d6.")
        message = self._prefix + _number(self._index)
        self._index += 1
        # Digests past the last whole multiple of `sides` would favour the low faces.
        fair = _DIGESTS - _DIGESTS % sides
        attempt = 0
        while (drawn := self._digest(message + _number(attempt))) >= fair:
            attempt += 1
        return drawn % sides + 1

    def _digest(self, message: bytes) -> int:
        return int.from_bytes(hmac.digest(self._seed, message, "sha256"), "big")


class ScriptedFaces:
    """Faces given in advance. The queue is shared, so one script can run on through several rolls."""

    def __init__(self, faces: deque[int], then: Faces | None = None) -> None:
        self._faces = faces
        self._then = then

    def face(self, sides: int) -> int:
        if not self._faces:
            if self._then is None:
                raise DiceError(f"The faces ran out with a d{sides} still to roll. Give more faces.")
            return self._then.face(sides)
        face = self._faces.popleft()
        if not 1 <= face <= sides:
            raise DiceError(f"A d{sides} has no face {face}. Give one from 1 to {sides}.")
        return face


def commitment(seed: bytes) -> str:
    """What is published before any roll, to show afterwards that the seed was not swapped."""
    return hashlib.sha256(seed).hexdigest()


def _number(number: int) -> bytes:
    return number.to_bytes(8, "big")


def _text(text: str) -> bytes:
    encoded = text.encode()
    return _number(len(encoded)) + encoded
