"""How well a word names or describes a character."""

from collections.abc import Sequence
from itertools import takewhile

from engine.reading.prose.text.lexicon import group, kinds_of, lexicon, stem, with_wider
from engine.reading.prose.text.names import name_words, things_in
from engine.reading.prose.text.small_words import SMALL_WORDS
from engine.reading.prose.text.words import Word, is_known
from engine.world.character import SQUARES, Character
from engine.world.hidden_numbers import DOWN, HEALTH_WORDS

# These may be said of anybody.
VAGUE = frozenset({"person", "foe", "friend", "woman", "leader", "outlaw", "soldier"})
LARGE = frozenset({"giant", "dragon", "bear", "horse", "monster"})
# A longer detail is a story, and not something to be called by.
MAX_FACT = 30


def wounds_of(character: Character) -> float:
    """The share of its first meter that it has lost. Of an outline, it is the most that its word allows."""
    if character.health is not None:
        return 1 - (HEALTH_WORDS | {DOWN: 0}).get(character.health, 1)
    life = character.first_meter
    return 1 - life.value / life.maximum if life and life.maximum > 0 else 0


class Figure:
    """All that a character may be known by."""

    def __init__(self, character: Character, *, is_foe: bool) -> None:
        self.character, self.id, self.is_foe = character, character.id, is_foe
        words = name_words(character.name)
        self.number = next((each.number for each in words if each.text.isdecimal()), None)
        self.names = [each.text for each in words if not each.text.isdecimal()]
        self._forms = {form for each in words if not each.text.isdecimal() for form in each.forms}
        facts = (*character.details.values(), *character.traits, *character.conditions)
        described = [word for each in facts if len(each) < MAX_FACT for word in name_words(each)]
        self._facts = {stem(each.text) for each in described if each.text.isalpha() and len(each.text) > 2}
        senses = {sense for each in (*words, *described) for sense in each.senses}
        self._senses = senses & kinds_of("person") - {"person"}
        self._kinds = with_wider(self._senses) - {"person"}
        held = (*character.items, *character.traits)
        self._gear_stems = {stem(word.text) for each in held for word in name_words(each)} - SMALL_WORDS
        self._gear = {thing for each in held for thing in things_in(each)}
        self._gear_kinds = with_wider(self._gear)
        # All that an outline shows of its size is its token's.
        self._squares = 0 if character.health is None else character.stats.get(SQUARES, 1)
        self._wounds = wounds_of(character)
        life = character.first_meter
        self._left = life.value if life else None
        self._size = life.maximum if life else self._squares

    def called(self, word: Word) -> float:
        """How well one word names it, from 0 to 1."""
        if not word.forms.isdisjoint(self._forms):
            return 1
        senses = word.senses & kinds_of("person") - {"person"}
        if senses and any(
            each.startswith(stem(word.text)) or each.endswith(word.text) for each in self.names
        ):
            return 0.9
        if (senses - {"leader", "woman"}) & self._senses or (senses and self.is_so(word)):
            return 0.75
        if any(_is_short_for(word, each) for each in self.names):
            return 0.7
        if any(self._gear_kinds.intersection(lexicon().senses[each].has) for each in senses):
            return 0.6
        is_of_its_kind = (senses - {"leader", "woman"}) & self._kinds
        return 0.55 if is_of_its_kind or (word.is_capital and not word.senses and self.is_so(word)) else 0

    def might_be(self, word: Word) -> float:
        """How well a kind of creature suits an outline whose name does not say its kind, from 0 to 1."""
        if not self._squares:
            return 0
        suits = 0.3 * (word.senses.isdisjoint(LARGE) == (self._squares == 1))
        if not self._senses - kinds_of("leader"):
            return 0.5 + suits
        return (0.7 if word.senses & self._senses else 0.4 if word.senses & self._kinds else 0.1) + suits

    def carries(self, word: Word) -> float:
        """How well one word names something that it has, from 0 to 1."""
        things = word.senses & group("things")
        if stem(word.text) in self._gear_stems and (things or not word.senses - {"common"}):
            return 1
        return 0.9 if things & self._gear else 0.5 if things & self._gear_kinds else 0

    def is_so(self, word: Word) -> bool:
        """Whether the word is among its details, traits or conditions, or is how much life it has left."""
        return stem(word.text) in self._facts or (self._wounds > 0 and word.text == str(self._left))

    def suits(self, sense: str, side: Sequence["Figure"]) -> float:
        """How well a description fits it, beside the others of its side."""
        is_biggest = self._size == max(each._size for each in side)
        match sense:
            case "hurt":
                return self._wounds / (max(each._wounds for each in side) or 1)
            case "whole":
                return not self._wounds
            case "fallen":
                return bool(self.character.stopped_by) or self._wounds >= 1
            case "big":
                return 0.5 * is_biggest + 0.3 * ("giant" in self._kinds)
            case "small":
                return 0.5 * (self._size == min(each._size for each in side))
            case "leader":
                stands_out = self.number is None and "animal" not in self._kinds
                return ("leader" in self._kinds) + 0.3 * stands_out + 0.2 * is_biggest
            case "woman":
                return "woman" in self._kinds or "female" in self._facts
            case "foe" | "friend":
                return self.is_foe == (sense == "foe")
        return 0


def _is_short_for(word: Word, name: str) -> bool:
    """“Cor” is Corwin, and “skelly” a skeleton. An everyday word is not, unless it has a capital."""
    if word.text[:3] != name[:3] or len(word.text) < 3:
        return False
    if is_known(word.text) and not (word.is_capital and word.place and not word.is_after_break):
        return False
    shared = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(word.text, name, strict=False))))
    return word.text[shared:].lstrip(name[shared - 1]) in ("", "y", "i", "ie", "o", "s")
