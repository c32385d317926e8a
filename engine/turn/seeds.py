"""Where a turn gets the faces of its dice."""

from typing import Protocol

from msgspec import Struct

from engine.dice.faces import Address, Faces, SeededFaces


class Dice(Protocol):
    def faces(self, address: Address, *, secret: bool) -> Faces: ...


class Seeds(Struct, frozen=True):
    """A turn's two seeds. The public one is revealed on publishing, so no hidden roll may use it."""

    public: bytes
    secret: bytes

    def faces(self, address: Address, *, secret: bool) -> Faces:
        return SeededFaces(self.secret if secret else self.public, address)
