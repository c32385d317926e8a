"""How a ruleset declares a typed consequence of its own."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, ClassVar

from engine.refusal import Refusal
from engine.world.character import Character

if TYPE_CHECKING:
    from engine.turn import Turn


class ConsequenceRule:
    """The whole line, or all that follows a character's name, must match `pattern` in any letter case."""

    name: ClassVar[str]
    pattern: ClassVar[str]
    # Lines, and what each does, for the forms that take consequences.
    examples: ClassVar[tuple[tuple[str, str], ...]] = ()

    def match(self, words: str) -> re.Match[str] | None:
        return re.fullmatch(self.pattern, words, re.I)

    def read(self, words: str) -> re.Match[str]:
        if said := self.match(words):
            return said
        raise Refusal(f"These rules no longer understand “{words}”.")

    def vet(self, said: re.Match[str]) -> None:
        """Refuses, as it is typed, what could never be done."""


class SheetRule(ConsequenceRule):
    def perform(self, turn: Turn, character: Character, said: re.Match[str]) -> None:
        raise NotImplementedError


class WorldRule(ConsequenceRule):
    def perform(self, turn: Turn, said: re.Match[str]) -> None:
        raise NotImplementedError
