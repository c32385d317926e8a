"""Catches a move aimed at someone whom its writer cannot see, before the turn is spent on it.

Everything here reads the writer's own view, so a hidden NPC gets the same answer as one that does not exist.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from engine.moves.arguments import target_parameter
from engine.moves.rule import MoveRule, Parameter
from engine.reading.move_reader import FILLERS, MoveReader
from engine.reading.moves import moves_named, near_miss, why_free_text
from engine.refusal import Refusal
from engine.world.character import Character
from engine.world.move import Argument, Move
from engine.world.state import State

MOST_WORDS_IN_A_NAME = 4
MOST_NAMES_LISTED = 8
_ARTICLES = frozenset({"a", "an", "the", "my"})
# Words that follow a verb without naming anyone, as in "move north" and "fire away".
_NOBODY = re.compile(
    r"\w+ly|\w+wards?|(north|south)?(east|west)?|left|right|up|down|back|away|ahead|around|aside|closer|off"
    r"|out|over|again|twice|last|now|fast|hard|high|low|it|him|her|them|me|us|(my|him|her|it)?self"
    r"|(every|any|some)(one|body|thing)|if|when|unless|and|or|then"
)


class _Stranger(NamedTuple):
    """`is_surely_a_name` is false for words that may as well be a thing, as in "shoot the lock"."""

    rule: MoveRule
    is_surely_a_name: bool


class _StrangerReader(MoveReader):
    """Also lets a few words that name nobody in sight stand for a character."""

    def __init__(self, state: State, actor: Character, rule: MoveRule, words: list[str]) -> None:
        super().__init__(state, actor, rule, words)
        # Each stands in a reading as a negative number, which no character has.
        self._spans: dict[Argument, range] = {}

    def unknown_words(self) -> range | None:
        """Returns the place of the words that would complete the move if they named a character."""
        reading = self._read(0, {}) or {}
        named = (reading.get(each.name, [0])[0] for each in self._parameters if each.kind == "character")
        return next((self._spans[each] for each in named if each in self._spans), None)

    def starts_with_a_name(self, place: int) -> bool:
        target = target_parameter(self._rule)
        return target is not None and any(super()._named(target, place))

    def _named(self, parameter: Parameter, place: int) -> Iterator[tuple[int, list[Argument]]]:
        yield from super()._named(parameter, place)
        if parameter.kind != "character" or not self._may_be_a_name(parameter, place):
            return
        for end in range(place + 1, min(len(self._words), place + MOST_WORDS_IN_A_NAME) + 1):
            if self._words[end - 1] in FILLERS or _NOBODY.fullmatch(self._words[end - 1]):
                return
            if not (end < len(self._words) and self._words[end].isdecimal()):
                key = -1 - len(self._spans)
                self._spans[key] = range(place, end)
                yield end, [key]

    def _may_be_a_name(self, parameter: Parameter, place: int) -> bool:
        """Whether a name could start here: not at the move's own words, or at the start of its free text."""
        if place == len(self._words) or self._words[place].isdecimal() or parameter.role == "ally":
            return False
        if parameter.word and not parameter.is_needed and parameter.word not in self._words[:place][-2:]:
            return False
        known = super()._named
        return not any(any(known(each, place)) for each in self._parameters if each.kind != "character")


def require_known_targets(state: State, actor: Character, text: str, move: Move | None) -> None:
    """Refuses text that aims a move at a name the actor cannot see. `move` is what it was read as."""
    stranger = _stranger(state, actor, text, move)
    if stranger and stranger.is_surely_a_name:
        raise Refusal(
            f"{_sees_nobody(state, actor, stranger.rule)} For something that only the GM can judge, "
            "use other words, such as “try to…”."
        )


def why_not_as_meant(state: State, actor: Character, text: str, move: Move | None) -> str:
    """Says why text that opens like a move is not read as it seems. Otherwise returns nothing."""
    stranger = _stranger(state, actor, text, move)
    if move:
        return f"{actor.name} sees nobody of that name here, so the move names no target." if stranger else ""
    why = _sees_nobody(state, actor, stranger.rule) if stranger else near_miss(state, actor, text)
    if not why and any(
        opens and target_parameter(rule) for rule, _, opens in moves_named(state, actor, text)
    ):
        why = why_free_text(state, actor, text)
    return why and f"{why} As it stands, it is free text for the GM to judge."


def _stranger(state: State, actor: Character, text: str, move: Move | None) -> _Stranger | None:
    for rule, words, opens in () if move and move.then else moves_named(state, actor, text):
        target = target_parameter(rule)
        if not (opens and target) or (move and (move.name != rule.name or target.name in move.arguments)):
            continue
        reader = _StrangerReader(state, actor, rule, words)
        if (span := reader.unknown_words()) is None:
            continue
        name = words[span.start : span.stop]
        is_proper = _is_capitalised(name, text)
        is_bare = len(name) == 1 and _ARTICLES.isdisjoint(words[: span.start][-1:])
        if name[-1].isdecimal() or (move is None and (is_proper or is_bare)):
            return _Stranger(rule, is_surely_a_name=True)
        if is_proper or not (move or reader.starts_with_a_name(span.start)):
            return _Stranger(rule, is_surely_a_name=False)
    return None


def _is_capitalised(words: list[str], text: str) -> bool:
    typed = re.search(r"\s+".join(map(re.escape, words)), text, re.I)
    return typed is not None and typed[0].istitle()


def _sees_nobody(state: State, actor: Character, rule: MoveRule) -> str:
    target = target_parameter(rule)
    offered = rule.offered(state, actor, target) if target else None
    near = (each for each in state.cast() if each.id != actor.id and not rule.is_gone(state, actor, each))
    names = [each.name for each in near if offered is None or each.id in offered]
    if len(names) > MOST_NAMES_LISTED:
        names[MOST_NAMES_LISTED:] = ["and others"]
    within_reach = f" Within reach: {', '.join(names)}." if names else ""
    return f"{actor.name} sees nobody of that name here.{within_reach}"
