"""Shares the typed words of one move out among its parameters."""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches

from msgspec.structs import replace

from engine.moves.arguments import candidates, require_shape, target_parameter
from engine.moves.rule import MoveRule, Parameter
from engine.names import MAX_NAME, did_you_mean, matching_either, name_key
from engine.refusal import Refusal
from engine.world.character import Character
from engine.world.move import Argument, Move
from engine.world.state import State

FALLBACK = "fallback"
FILLERS = frozenset({"i", "a", "an", "the", "my", "to", "into", "in", "at", "on", "with"})
_FALLBACK_WORDS = ("or", "else", "otherwise")
_PUNCTUATION = re.compile(r"[,;:!()\"]|\.(?!\w)|'s\b")
WHOLE_NUMBER = re.compile(r"[-+]?[0-9]{1,12}")

# For each parameter, everything that the words given to it could mean.
Reading = dict[str, list[Argument]]


def words_of(text: str) -> list[str]:
    return _PUNCTUATION.sub(" ", name_key(text).replace("−", "-")).split()


class MoveReader:
    """Reads the words that follow a move's name. They may come in any order."""

    def __init__(self, state: State, actor: Character, rule: MoveRule, words: list[str]) -> None:
        self._state, self._actor = state, actor
        self._rule, self._words = rule, words
        self._parameters = [each for each in rule.parameters if each.kind != "text"]
        if target_parameter(rule):
            self._parameters.append(Parameter(FALLBACK, "character", required=False))
        self._names = {each.name: candidates(state, actor, each) for each in self._parameters}
        named = {name for names in self._names.values() for name in names.values()}
        typed = {name: " ".join(words_of(name)) for name in named}
        self._typed = {
            parameter: {key: typed[name] for key, name in names.items()}
            for parameter, names in self._names.items()
        }
        self._true_names: dict[Argument, str] = {
            key: " ".join(words_of(name)) for key, name in state.true_names().items()
        }
        self.has_free_text = False
        self._dead_ends: set[tuple[int, frozenset[str]]] = set()

    def move(self) -> Move | None:
        reading = self._read(0, {})
        if reading is None:
            return None
        for name, meanings in reading.items():
            if len(meanings) > 1:
                raise Refusal(
                    f"That could be {' or '.join(self._names[name][m] for m in meanings[:5])}. Say which."
                )
        fallback = reading.pop(FALLBACK, None)
        arguments = {each.name: reading[each.name][0] for each in self._parameters if each.name in reading}
        move = Move(self._rule.name, arguments, int(fallback[0]) if fallback else None)
        require_shape(self._rule, move)
        return move

    def trouble(self) -> tuple[int, str]:
        """Of words that make no move: how many could be read, and a sentence on what stopped it."""
        self._read(0, {})
        place, filled = max(self._dead_ends, key=lambda each: (each[0], len(each[1]), sorted(each[1])))
        leads = FILLERS.union(*((each.word, *each.other_words) for each in self._parameters))
        word = next((each for each in self._words[place:] if each not in leads), None)
        missing = [each.name for each in self._parameters if each.is_needed and each.name not in filled]
        if word is None and missing:
            return place, f"The move {self._rule.called} needs its {missing[0]}."
        word = (word or " ".join(self._words[place:]))[:MAX_NAME]
        names = [name for key, each in self._typed.items() if key not in filled for name in each.values()]
        close = get_close_matches(word, [each for each in names if each != word], cutoff=0.7)
        hint = did_you_mean(word, close)
        return place, f"The move {self._rule.called} cannot take “{word}” there.{hint}"

    def _read(self, place: int, so_far: Reading) -> Reading | None:
        if (place, frozenset(so_far)) in self._dead_ends:
            return None
        for parameter, values in self._ways_on(place, so_far):
            for end, meanings in values:
                if (reading := self._read(end, {**so_far, parameter.name: meanings})) is not None:
                    return reading
        complete = all(each.name in so_far for each in self._parameters if each.is_needed)
        # "pass on" and "pass in" are not passes, so a move with nothing to name takes no small words.
        small = bool(self._parameters) and place < len(self._words) and self._words[place] in FILLERS
        if (
            small
            and not (complete and self._is_a_purpose(place))
            and (reading := self._read(place + 1, so_far)) is not None
        ):
            return reading
        if complete and (place == len(self._words) or self._text_may_begin(self._words[place])):
            self.has_free_text = place < len(self._words)
            return so_far
        self._dead_ends.add((place, frozenset(so_far)))
        return None

    def _ways_on(
        self, place: int, so_far: Reading
    ) -> Iterator[tuple[Parameter, Iterator[tuple[int, list[Argument]]]]]:
        """Each unfilled parameter with what it could take here, first those that follow the last read."""
        last = next(reversed(so_far), "")
        unfilled = [each for each in self._parameters if each.name not in so_far]
        # Spares are all alike, so only the next of them is tried.
        spare = next((each for each in unfilled if each.role == "spare"), None)
        unfilled = [each for each in unfilled if each.role != "spare" or each is spare]
        for each in unfilled:
            if last in each.follows:
                yield each, self._named(replace(each, whole=True), place)
        for each in unfilled:
            yield each, self._values(each, place)

    def _is_a_purpose(self, place: int) -> bool:
        """In "roll 50 to drink" the last word is the text, though it could be read as a phrase."""
        phrases = (each for each in self._parameters if each.kind == "phrase")
        is_led = any(
            each.kind == "text" and each.word == self._words[place] for each in self._rule.parameters
        )
        return is_led and any(any(self._named(each, place + 1)) for each in phrases)

    def _text_may_begin(self, word: str) -> bool:
        """A text with a word of its own waits for it, so that a slip in the rest is not taken for prose."""
        texts = (each for each in self._rule.parameters if each.kind == "text")
        return any(not each.word or word in (each.word, *each.other_words) for each in texts)

    def _values(self, parameter: Parameter, place: int) -> Iterator[tuple[int, list[Argument]]]:
        words = self._words
        leads = (
            _FALLBACK_WORDS
            if parameter.name == FALLBACK
            else (parameter.word or parameter.name, *parameter.other_words)
        )
        led = place
        while led < len(words) and words[led] in leads:
            led += 1
        if parameter.kind == "flag":
            if led > place:
                yield place + 1, [True]
            return
        if led > place:
            yield from self._named(parameter, led)
            if led < len(words) and words[led] in FILLERS:
                yield from self._named(parameter, led + 1)
            if parameter.kind == "number" and (
                most := self._rule.offered(self._state, self._actor, parameter)
            ):
                yield led, [most[-1]]
        # In "overwatch on Guard" nobody waits for Guard, so an ally needs its word.
        needs_word = parameter.word and (parameter.word not in FILLERS or parameter.role == "ally")
        if parameter.name != FALLBACK and not needs_word:
            yield from self._named(parameter, place)

    def _named(self, parameter: Parameter, place: int) -> Iterator[tuple[int, list[Argument]]]:
        if parameter.kind == "number":
            if place < len(self._words) and WHOLE_NUMBER.fullmatch(self._words[place]):
                yield place + 1, [int(self._words[place])]
            return
        if parameter.kind == "phrase":
            for end in range(len(self._words), place, -1):
                if self._rule.reads(self._state, parameter, text := " ".join(self._words[place:end])):
                    yield end, [text]
            return
        names = self._typed[parameter.name]
        others = self._true_names if parameter.kind == "room" else {}
        is_character = parameter.kind == "character"
        longest = max((name.count(" ") + 1 for name in (*names.values(), *others.values())), default=0)
        ends = [*range(min(len(self._words), place + longest), place, -1)]
        for end in self._ends_of_a_character(parameter, place, longest) if is_character else ends:
            span = self._words[place:end]
            typed = " ".join(span)
            part_will_do = not (parameter.whole or FILLERS.issuperset(span))
            if (part_will_do or typed in names.values()) and (found := matching_either(typed, names, others)):
                yield end, found

    def _ends_of_a_character(self, parameter: Parameter, place: int, longest: int) -> Iterator[int]:
        """A number after a name is part of it, unless the move has a use for that number."""
        words, names = self._words, self._typed[parameter.name]
        # The first of a kind answers to one word more than its name has.
        for end in range(min(len(words), place + longest + 1), place, -1):
            if end < len(words) and words[end].isdecimal() and not self._has_use_for_number(end):
                continue
            kind = " ".join(words[place : end - 1])
            is_alone = words[end - 1] == "1" and not has_numbered_ones(kind, names.values())
            if not (kind and is_alone and self._has_use_for_number(end - 1)):
                yield end

    def _has_use_for_number(self, place: int) -> bool:
        for parameter in self._parameters:
            if parameter.kind == "phrase" and any(self._named(parameter, place)):
                return True
            if parameter.kind == "number" and not parameter.word:
                offered = self._rule.offered(self._state, self._actor, parameter)
                if offered is None or offered:
                    return True
        return False


def has_numbered_ones(kind: str, names: Iterable[str]) -> bool:
    return any(re.search(rf"(?:^| ){re.escape(kind)} [0-9]+$", name) for name in names)
