"""Verbs in words of their own, which stand for one consequence and hold no further effects."""

import re
from collections.abc import Callable
from typing import Any, ClassVar

from engine import consequence as c
from engine.durations import in_rounds
from engine.effects.mentions import Mentions, write_who
from engine.effects.play import NOBODY_ACTS
from engine.effects.verb import Joiner, Line, Verb
from engine.refusal import Refusal
from engine.turn import Turn
from engine.world.character import Character
from engine.world.state import State


class Phrase(Verb):
    """Its words match `pattern` in any letter case. By default they are stored as typed, for `perform`."""

    pattern: ClassVar[str]
    # Whether its pattern is so loose that every other is tried first.
    is_last_resort: ClassVar[bool] = False
    # Whether it may hold a length of time, such as "for an hour", which is put into rounds before `match`.
    takes_a_duration: ClassVar[bool] = False
    # For a core verb: the kinds of consequence that it writes and carries out.
    stored_as: ClassVar[tuple[type, ...]] = ()

    def read(self, line: Line) -> c.Effect | None:
        """It is read by `match`."""
        return None

    def match(self, words: str) -> re.Match[str] | None:
        return re.fullmatch(self.pattern, words, re.I)

    def found_in(self, known: Mentions, words: str) -> re.Match[str] | None:
        """Matches words as they were typed in this campaign."""
        return self.match(in_rounds(words, known.ruleset.rounds_a_minute) if self.takes_a_duration else words)

    def vet(self, said: re.Match[str]) -> None:
        """Refuses, as it is typed, what could never be done."""

    def line(self, state: State, order: Any, joined: Joiner) -> str:
        """The consequence, written so that reading it gives it back. `joined` writes any that it holds."""
        raise NotImplementedError

    def carry_out(self, turn: Turn, order: Any) -> None:
        raise NotImplementedError

    def _said(self, words: str) -> re.Match[str]:
        if said := self.match(words):
            return said
        raise Refusal(f"These rules no longer understand “{words}”.")


class WorldPhrase(Phrase):
    """Its words are the whole line."""

    def consequence(self, known: Mentions, said: re.Match[str]) -> c.Consequence | None:
        """None if the line turns out not to be this verb's."""
        self.vet(said)
        return c.OwnOnWorld(self.name, said[0])

    def carry_out(self, turn: Turn, order: Any) -> None:
        self.perform(turn, self._said(order.words))

    def perform(self, turn: Turn, said: re.Match[str]) -> None:
        raise NotImplementedError


class SheetPhrase(Phrase):
    """Its words follow a character's name."""

    def consequence(self, known: Mentions, who: c.Who, said: re.Match[str]) -> c.Consequence:
        self.vet(said)
        return c.OwnOnSheet(who, self.name, said[0])

    def line(self, state: State, order: Any, joined: Joiner) -> str:
        return f"{write_who(state, order.who)} {self.predicate(state, order)}"

    def predicate(self, state: State, order: Any) -> str:
        """What follows the name in its `line`."""
        raise NotImplementedError

    def carry_out(self, turn: Turn, order: Any) -> None:
        for_each(turn, order.who, lambda character: self.apply(turn, character, order))

    def apply(self, turn: Turn, character: Character, order: Any) -> None:
        self.perform(turn, character, self._said(order.words))

    def perform(self, turn: Turn, character: Character, said: re.Match[str]) -> None:
        raise NotImplementedError


def for_each(turn: Turn, who: c.Who, do: Callable[[Character], None]) -> None:
    """What is done to the party passes over those that it cannot touch."""
    everyone, refusals = everyone_meant(turn, who), []
    for character in everyone:
        try:
            do(turn.sheet(character))
        except Refusal as refusal:
            refusals.append(refusal)
    if refusals and len(refusals) == len(everyone):
        raise refusals[0]


def rolled(turn: Turn, character: Character, amount: c.Amount, purpose: str) -> int:
    """For those who see the character's sheet."""
    return turn.amount(amount, purpose, character, character.audience)


def everyone_meant(turn: Turn, who: c.Who) -> list[Character]:
    state = turn.state
    if who == "party":
        scene = None if turn.subject is None else state.characters[turn.subject].scene
        scenes = turn.party_scenes if scene is None else {scene}
        return [each for each in state.party() if each.scene in scenes]
    if who != "self":
        return [state.character(who)]
    if turn.subject is None:
        raise Refusal(NOBODY_ACTS)
    return [state.character(turn.subject)]
