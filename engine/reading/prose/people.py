"""Finds where prose speaks of somebody: by name, by kind, or by how they look and what they carry."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import exp
from os.path import commonpath

from engine.mechanics.sides import are_foes
from engine.reading.prose.lexicon import DETERMINERS, group, kinds_of, lexicon, stem, with_wider
from engine.reading.prose.words import SMALL_WORDS, Word, is_known, name_words
from engine.world.character import Character

# These fit anybody, and so do those that only a description can settle.
_VAGUE = frozenset({"person", "foe", "friend", "woman", "leader"})
_TAIL_BEGINS = frozenset(
    [
        "with",
        "who",
        "that",
        "which",
        "whose",
        "holding",
        "carrying",
        "wielding",
        "wearing",
        "armed",
        "toting",
        "clutching",
        "waving",
        "swinging",
        "packing",
        "brandishing",
        "gripping",
        "has",
        "is",
        "in",
        "on",
        "at",
        "behind",
    ]
)
_OPEN_HEADS = frozenset({"whoever", "whichever", "whomever"})
_OWN = frozenset({"my", "own", "our"})
_SELF = frozenset({"myself", "himself", "herself", "themself", "themselves", "self"})
MAX_TAIL = 7


@dataclass(eq=False, slots=True)
class Mention:
    """Words `first` to `last`, of which `head` names somebody. `fits` gives each their share, by id."""

    first: int
    last: int
    head: Word
    fits: dict[int, float] = field(default_factory=dict)
    is_plural: bool = False
    is_possessive: bool = False
    is_vague: bool = False
    is_reflexive: bool = False
    role: str = ""

    @property
    def likeliest(self) -> int:
        return max(self.fits, key=lambda key: self.fits[key])


class Figure:
    """All that a character may be called by."""

    def __init__(self, character: Character) -> None:
        self.character = character
        words = name_words(character.name)
        self.number = next((each.number for each in words if each.text.isdecimal()), None)
        self.names = [each.text for each in words if not each.text.isdecimal()]
        self.forms = {form for each in words if not each.text.isdecimal() for form in each.forms}
        self.senses = {sense for each in words for sense in each.senses} & group("people") - {"person"}
        facts = [*character.details.values(), *character.traits, *character.conditions]
        described = [word for each in facts if len(each) < 30 for word in name_words(each)]
        self.facts = {stem(each.text) for each in described if each.text.isalpha() and len(each.text) > 2}
        self.senses |= {sense for each in described for sense in each.senses} & kinds_of("person") - {
            "person"
        }
        self.kinds = with_wider(self.senses)
        held = [word for each in (*character.items, *character.traits) for word in name_words(each)]
        self.gear_forms = {stem(each.text) for each in held}
        self.gear = {sense for each in held for sense in each.senses} & group("things")
        life = next(iter(character.meters.values()), None)
        self.wounds = 1 - life.value / life.maximum if life and life.maximum > 0 else 0
        self.size = life.maximum if life else 0

    def called(self, word: Word) -> float:
        """How well one word names it."""
        if word.forms & self.forms:
            return 1
        senses = word.senses & kinds_of("person")
        if senses - {"person"} and any(
            name.startswith(stem(word.text)) or name.endswith(word.text) for name in self.names
        ):
            return 0.9
        if (senses - _VAGUE) & self.senses or (stem(word.text) in self.facts and senses):
            return 0.75
        if any(_is_short_for(word, name) for name in self.names):
            return 0.7
        if (senses - _VAGUE) & self.kinds:
            return 0.55
        if any(with_wider(self.gear).intersection(lexicon().senses[each].has) for each in senses):
            return 0.6
        return 0.55 if word.is_capital and stem(word.text) in self.facts and not word.senses else 0

    def carries(self, word: Word) -> float:
        things = word.senses & group("things")
        if (
            stem(word.text) in self.gear_forms
            and (things or not word.senses)
            and word.text not in SMALL_WORDS
        ):
            return 1
        return 0.9 if things & self.gear else 0.5 if things & with_wider(self.gear) else 0


def _is_short_for(word: Word, name: str) -> bool:
    shared = len(commonpath([word.text, name]))
    if is_known(word.text) and not (word.is_capital and word.place and not word.is_after_break):
        return False
    return shared == len(word.text) > 2 or (
        shared > 3 and word.text[shared:].lstrip(name[shared - 1]) in ("y", "ie", "o", "s", "er")
    )


class Finder:
    def __init__(self, actor: Character, cast: Sequence[Character], words: Sequence[Word]) -> None:
        self._actor, self._words = actor, words
        self._figures = [Figure(each) for each in cast]
        self._own = Figure(actor)
        self._earlier: list[Mention] = []

    def mentions(self) -> Iterator[Mention]:
        place = 0
        while place < len(self._words):
            word = self._words[place]
            if word.text in _SELF or (word.text == "own" and place):
                yield Mention(
                    place,
                    place,
                    word,
                    {self._actor.id: 1},
                    is_possessive=word.text == "own",
                    is_reflexive=True,
                )
            elif mention := self._mention_at(place):
                yield mention
                for more in self._further_numbers(mention):
                    yield (mention := more)
                place = mention.last
            place += 1

    def _further_numbers(self, mention: Mention) -> Iterator[Mention]:
        """The rest of “rats 1, 2 and 3”."""
        kinds = [each.names for each in self._figures if each.character.id in mention.fits]
        place = mention.last
        while self._words[place].number and (rest := self._words[place + 1 : place + 4]):
            is_joined = rest[0].text in ("and", "or")
            word, *after = rest[is_joined:] or rest
            fits = {
                e.character.id: 1.0
                for e in self._figures
                if e.names in kinds and e.number and e.number == word.number
            }
            ends = not after or after[0].is_after_break or after[0].text in SMALL_WORDS | {"both"}
            if not (fits and ends and (is_joined or word.is_after_break)):
                return
            place, word.is_taken = word.place, True
            yield Mention(place, place, word, fits)

    def _named_by(self, word: Word) -> dict[Figure, float] | None:
        """None unless the word can name a person. It may name nobody in particular."""
        if word.text in SMALL_WORDS and word.text != "one":
            return None
        before = self._words[word.place - 1] if word.place and not word.is_after_break else None
        is_person = bool(word.senses & kinds_of("person"))
        if word.text == "one":
            is_led = before and (
                before.text in ("the", "that", "this")
                or before.senses & group("people")
                or before.ordinal
                or before.senses & group("things")
            )
            return {} if is_led and not word.is_taken and not (before and before.is_possessive) else None
        is_verb = before and before.text in ("i", "to", "will", "and") and word.senses & group("acts")
        if is_verb and not word.is_capital:
            return None
        named = {each: score for each in self._figures if (score := each.called(word))}
        if (
            word.senses & group("things")
            and before
            and (before.text in _OWN | {"his", "her"} or before.is_possessive)
        ):
            return None
        return named if named or (is_person and not word.senses & (group("things") | group("acts"))) else None

    def _mention_at(self, first: int) -> Mention | None:
        words, scores, last = self._words, dict.fromkeys(self._figures, 0.0), first - 1
        while last + 1 < len(words) and (
            last < first or not (words[last + 1].is_after_break or words[last].is_possessive)
        ):
            is_number = words[last + 1].text == "one" and any(each.number for each in scores if scores[each])
            named = None if is_number else self._named_by(words[last + 1])
            # Two names side by side are two people.
            if named is None or (
                named
                and any(scores.values())
                and not any(scores[each] for each in named)
                and max(named.values()) == 1
            ):
                break
            for each, score in named.items():
                scores[each] += score
            last += 1
        if last < first:
            return self._numbered_alone(first)
        mention = Mention(first, last, words[last], is_vague=not any(scores.values()))
        if not mention.is_vague:
            scores = {each: score for each, score in scores.items() if score}
        head = mention.head
        mention.is_plural = (
            (
                head.text.endswith(("s", "men", "folk"))
                or any(e.text in ("each", "both") for e in words[max(first - 2, 0) : first])
            )
            and len(scores) > 1
            and not mention.is_vague
        )
        described = [*words[first : last + 1], *self._before(mention)]
        self._take_number(mention, described, scores)
        mention.is_possessive = words[mention.last].is_possessive
        described += self._tail(mention, scores)
        self._weigh(described, scores, words[first : last + 1])
        self._recall(mention, scores)
        mention.fits = self._shares(scores)
        self._earlier.append(mention)
        for word in words[mention.first : last + 1]:
            word.is_taken, word.senses = True, word.senses - group("acts") - group("magic") - group("things")
        return mention

    def _recall(self, mention: Mention, scores: dict[Figure, float]) -> None:
        """“That guard” is the one who was last spoken of."""
        is_pointed = mention.first and self._words[mention.first - 1].text in ("that", "this", "same")
        is_other = any("another" in each.senses for each in self._words[mention.first : mention.last + 1])
        for earlier in reversed(self._earlier[-4:]):
            known = [
                each
                for each in scores
                if earlier.fits.get(each.character.id, 0) > 0.7 and each.character.id != self._actor.id
            ]
            if known and (is_pointed or is_other or not mention.is_vague) and not mention.is_plural:
                for each in known:
                    scores[each] += -0.6 if is_other else 0.5 if is_pointed else 0.15
                return

    def _numbered_alone(self, place: int) -> Mention | None:
        """“Number two”, “#2”, or “the second” with nothing after it."""
        word, rest = self._words[place], self._words[place + 1 : place + 2]
        before = self._words[place - 1].text if place else ""
        is_last = not rest or rest[0].is_after_break or rest[0].text in SMALL_WORDS
        number = (
            word.number
            if "#" in word.gap or before == "number"
            else word.ordinal
            if before == "the" and is_last
            else None
        )
        numbered = {each: 1.0 for each in self._figures if number and each.number == number}
        return Mention(place, place, word, self._shares(numbered), is_vague=True) if numbered else None

    def _before(self, mention: Mention) -> list[Word]:
        """The adjectives, and the things that somebody is known by, as in “the shotgun guy”."""
        words, place = self._words, mention.first
        while place and mention.first - place < 3 and not words[place].is_after_break:
            word = words[place - 1]
            if word.text in DETERMINERS | {"that", "this", "whichever"}:
                mention.first, described = place, list(words[place : mention.first])
                return described
            if word.text in SMALL_WORDS or word.is_possessive:
                break
            place -= 1
        place = mention.first
        while (
            place
            and not words[place].is_after_break
            and (
                words[place - 1].senses & group("people")
                or words[place - 1].ordinal
                or (mention.is_vague and words[place - 1].senses & group("things"))
            )
        ):
            place -= 1
        mention.first, described = place, list(words[place : mention.first])
        return described

    def _take_number(self, mention: Mention, described: list[Word], scores: dict[Figure, float]) -> None:
        after = [
            each
            for each in self._words[mention.last + 1 : mention.last + 3]
            if not each.is_after_break or each.gap == ". "
        ]
        after = after if after[1:] and after[0].text in ("number", "no") else after[:1]
        number = next((each.ordinal for each in described if each.ordinal), None)
        if (
            after
            and after[-1].place == mention.last + len(after)
            and after[-1].number
            and not mention.head.is_possessive
        ):
            numbers = {each.number for each in scores} - {None}
            if numbers and after[-1].number in {1, *numbers}:
                number, mention.last = after[-1].number, after[-1].place
                after[-1].is_taken = True
        if number and any(each.number for each in scores):
            mention.is_plural = False
            for each in scores:
                scores[each] += 1 if (each.number or (not mention.is_vague)) == number else -1

    def _tail(self, mention: Mention, scores: dict[Figure, float]) -> list[Word]:
        """Such as “with the bow” or “who is bleeding”. What the actor holds is not part of it."""
        words = self._words[mention.last + 1 : mention.last + 1 + MAX_TAIL]
        is_open = mention.head.text in _OPEN_HEADS or self._words[mention.first - 1].text in _OPEN_HEADS
        if (
            not words
            or mention.is_possessive
            or not (
                is_open
                or words[0].text in _TAIL_BEGINS
                or words[0].text.endswith("ing")
                or words[0].senses & group("people")
            )
        ):
            return []
        best = max(scores.values())
        if not mention.is_vague and sum(score > best - 0.3 for score in scores.values()) == 1:
            is_theirs = [each for each, score in scores.items() if score == best]
        else:
            is_theirs = []
        tail: list[Word] = []
        for word in words:
            ends = word.text in _OWN | {"and", "or", "before", "using", "but", "so"} or (
                tail[1:] and word.text in ("with", "into", "at")
            )
            if (
                word.is_after_break
                or ends
                or (word.text in ("his", "her") and tail and tail[-1].text == "with")
            ):
                break
            if is_theirs and self._own.carries(word) and words[0].text == "with":
                break
            tail.append(word)
        for word in tail:
            if any(each.carries(word) for each in scores):
                mention.last = word.place
            elif word.senses & group("people") - kinds_of("person"):
                mention.last = word.last
        return [each for each in tail if each.place <= mention.last]

    def _weigh(self, described: list[Word], scores: dict[Figure, float], heads: Sequence[Word]) -> None:
        senses = {sense for word in described for sense in word.senses}
        for word in described:
            carried = {each: each.carries(word) for each in scores} if word not in heads else {}
            for each, share in carried.items():
                scores[each] += share
            if any(carried.values()) or word.senses & group("people"):
                word.is_taken, word.senses = True, word.senses & group("people")
        for each in scores:
            side = [other for other in scores if not are_foes(other.character, each.character)]
            scores[each] += 0.8 * sum(self._suits(sense, each, side) for sense in senses & group("people"))
            scores[each] += 0.8 * any(
                stem(word.text) in each.facts for word in described if word not in heads
            )

    def _suits(self, sense: str, figure: Figure, side: list[Figure]) -> float:
        character = figure.character
        is_foe = are_foes(self._actor, character)
        match sense:
            case "hurt":
                return figure.wounds / (max(each.wounds for each in side) or 1)
            case "whole":
                return not figure.wounds
            case "fallen":
                return bool(character.stopped_by) or figure.wounds >= 1
            case "big":
                return 0.5 * (figure.size == max(each.size for each in side)) + 0.3 * (
                    "giant" in figure.kinds
                )
            case "small":
                return 0.5 * (figure.size == min(each.size for each in side))
            case "leader":
                return (
                    ("leader" in figure.kinds)
                    + 0.2 * (figure.number is None and "animal" not in figure.kinds)
                    + 0.2 * (figure.size == max(each.size for each in side))
                )
            case "woman":
                return "woman" in figure.kinds
            case "foe" | "friend":
                return is_foe == (sense == "foe")
        return 0

    def _shares(self, scores: dict[Figure, float]) -> dict[int, float]:
        """Each side shares out its own, since it is the move that tells whether a friend or foe is meant."""
        best = max(scores.values())
        shares: dict[int, float] = {}
        for is_foe in True, False:
            side = {
                each: score
                for each, score in scores.items()
                if are_foes(self._actor, each.character) == is_foe
            }
            weights = {each.character.id: exp(6 * (score - best)) for each, score in side.items()}
            total = max(sum(weights.values()), 0.3)
            shares |= {key: weight / total for key, weight in weights.items() if weight / total > 0.02}
        return shares or {next(iter(scores)).character.id: 0.02}
