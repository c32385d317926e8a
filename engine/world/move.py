"""A move as it was understood."""

from msgspec import Struct

Argument = bool | int | str


class Move(Struct, frozen=True, omit_defaults=True):
    """Characters and rooms are given by id. `fallback` stands in if the first character named is gone."""

    name: str
    arguments: dict[str, Argument] = {}
    fallback: int | None = None

    def number(self, name: str) -> int:
        return int(self.arguments[name])

    def given(self, **arguments: Argument) -> "Move":
        """The same move, with these arguments too."""
        return Move(self.name, self.arguments | arguments, self.fallback)
