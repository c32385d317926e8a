"""Finds what a typed consequence mentions: a character, room, door, scene or timer, or a ruleset's rule."""

import re
from collections.abc import Iterator, Mapping

from engine import consequence as c
from engine.effects.rules import verbs_of
from engine.effects.verb import Phrase
from engine.mechanics.rooms import door_of
from engine.names import matching, matching_either, name_key, pick, tidy_name
from engine.world.state import State

_PRONOUNS: Mapping[str, c.Who] = {"self": c.SELF, "party": c.PARTY, "the party": c.PARTY, "everyone": c.PARTY}


class Mentions:
    def __init__(self, state: State) -> None:
        self._state = state
        self.cast = {each.id: each.name for each in state.cast()}
        self._rooms = {key: each.name for key, each in state.rooms.items()}

    def own_rule(self, kind: type[Phrase], words: str) -> str | None:
        for rule in verbs_of(self._state).values():
            if isinstance(rule, kind) and (said := rule.match(words)):
                rule.vet(said)
                return rule.name
        return None

    def timer_name(self, typed: str) -> str:
        """A timer that is not running yet may be by the time that this happens, so any name is taken."""
        names = {each.name: each.name for each in self._state.timers.values()}
        found = matching(typed, names)
        return found[0] if len(found) == 1 else tidy_name(typed, "timer's name")

    def named(self, typed: str, names: Mapping[int, str], what: str) -> int:
        if re.fullmatch(r"#[0-9]{1,9}", typed):
            return int(typed[1:])
        if not matching(typed, names):
            typed = re.sub(r"^the ", "", typed, flags=re.I)
        return pick(typed, names, what)

    def rooms_called(self, typed: str) -> list[int]:
        return matching_either(typed, self._rooms, self._state.true_names())

    def room(self, typed: str) -> int:
        found = self.rooms_called(typed)
        return (
            found[0] if len(found) == 1 else self.named(typed, self._rooms | self._state.true_names(), "room")
        )

    def who(self, typed: str) -> c.Who:
        return _PRONOUNS.get(name_key(typed)) or self.named(typed, self.cast, "character")

    def scene(self, typed: str | None) -> int | None:
        return (
            self.named(typed, {each.id: each.name for each in self._state.all_scenes()}, "scene")
            if typed
            else None
        )

    def door(self, typed: str) -> tuple[int, int]:
        splits = [(typed[: m.start()], typed[m.end() :]) for m in re.finditer(" to ", typed, re.I)]
        first, second = next((each for each in splits if all(map(self.rooms_called, each))), splits[0])
        pair = self.room(first), self.room(second)
        door_of(self._state, pair)
        return pair

    def subjects(self, line: str) -> Iterator[tuple[str, str]]:
        """Each way to take a name off the front of the line, the longest first."""
        words = line.split(" ")
        for end in range(min(len(words) - 1, 12), 0, -1):
            name = re.sub(r"(['’]s|:)$", "", " ".join(words[:end]))
            if name_key(name) in _PRONOUNS or re.fullmatch(r"#[0-9]+", name) or matching(name, self.cast):
                yield name, " ".join(words[end:])
