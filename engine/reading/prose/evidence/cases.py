"""Finds a deed's clues in a passage, and makes a case for each sentence that might tell the deed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from engine.reading.prose.evidence import Evidence
from engine.reading.prose.evidence.clue import Clue
from engine.reading.prose.evidence.clues import SOMEBODY, clues_to, described, sharing
from engine.reading.prose.evidence.deed import Deed
from engine.reading.prose.text.clauses import Clause
from engine.reading.prose.text.lexicon import group
from engine.reading.prose.text.moods import LIVE
from engine.reading.prose.text.passage import Passage
from engine.reading.prose.text.small_words import DETERMINERS, SMALL_WORDS
from engine.reading.prose.text.topics import topics_told
from engine.reading.prose.text.words import Word

VERBS = frozenset({"verb", "verb_named", "verb_kind", "verb_wide", "thing_does", "name_act", "topic"})
NAMES = frozenset(
    {
        "name",
        "name_or_sense",
        "name_alone",
        "name_piece",
        "sense_alone",
        "thing_wide",
        "thing_narrow",
        "title",
    }
)
# Of the sentences that hint at a deed, only the most telling are weighed in full.
MAX_SENTENCES = 3

Hit = tuple[Clue, Word, float]


@dataclass(eq=False, slots=True)
class Case:
    """The evidence for a deed, if `sentence` is the one that tells it."""

    deed: Deed
    sentence: int
    evidence: Evidence = field(default_factory=dict)
    # The words that speak for it, those of them that are its verb, and those that name its tool.
    words: set[Word] = field(default_factory=set)
    verbs: set[Word] = field(default_factory=set)
    names: set[Word] = field(default_factory=set)
    # The clauses in which it is done, with how much each says for it.
    clauses: dict[Clause, float] = field(default_factory=dict)
    # For each word that tells it now, the strength of each kind of clue that it is.
    kinds: dict[Word, dict[str, float]] = field(default_factory=dict)


class CaseFinder:
    def __init__(self, passage: Passage, deeds: Sequence[Deed]) -> None:
        self._passage = passage
        self._sharing = sharing(deeds)
        self._described = self._sharing + described(deeds)
        self._found: dict[str, list[tuple[Word, float]]] = defaultdict(list)
        for word in passage.words:
            for key, strength in self._keys(word):
                self._found[key].append((word, strength))
        if any(each.is_from_pack for each in deeds):
            for topic, word, strength in topics_told(passage.words):
                if not word.title:
                    self._found[f"#{topic}"].append((word, strength))
        self._found[SOMEBODY] = [(each.head, 1) for each in passage.mentions if each.role != "subject"]
        others = (each for each in passage.mentions if each.role != "self")
        self._describing = {
            e for each in others for e in passage.words[each.first : each.last + 1] if e.is_taken
        }

    def cases(self, deed: Deed) -> Iterator[Case]:
        hits = [
            (clue, word, strength * self._strength(clue, word))
            for clue in clues_to(deed)
            if clue.key in self._found
            for word, strength in self._found[clue.key]
        ]
        if deed.is_from_pack:
            hits = [each for each in hits if is_free_for(deed, each[1])]
            if deed.variant and all(clue.kind != "variant" for clue, _, _ in hits):
                return
        hints: dict[int, dict[str, float]] = defaultdict(dict)
        for clue, word, strength in hits:
            kinds = hints[self._passage.clause(word).sentence]
            worth = strength if self._passage.mood(word) in LIVE else strength / 10
            kinds[clue.kind] = max(kinds.get(clue.kind, 0), worth)
        if not hints and self._passage.told and deed.family in ("spell", "ability", "plain"):
            # It may be meant by words that the lists lack.
            yield Case(deed, max(self._passage.told), {"no clue": 1})
        for sentence in sorted(hints, key=lambda each: (-sum(hints[each].values()), -each))[:MAX_SENTENCES]:
            yield self._case(deed, sentence, [each for each in hits if each[0].kind != SOMEBODY])

    def _keys(self, word: Word) -> Iterator[tuple[str, float]]:
        yield from ((each, 1) for each in word.senses)
        yield from ((each, 0.5) for each in word.lesser_senses)
        if word.title:
            yield f"“{word.title}", 1
        if word.text not in SMALL_WORDS and "idiom" not in word.senses:
            yield from ((f"={each}", 0.7 if word.is_mended else 1) for each in word.forms)
            # "Long sword" is a Longsword.
            if (rest := self._passage.after(word)) and rest.text not in SMALL_WORDS:
                yield from ((f"={word.text}{each}", 1) for each in rest.forms)

    def _strength(self, clue: Clue, word: Word) -> float:
        if clue.is_shared:
            counts = self._described if clue.kind.startswith(("text", "topic")) else self._sharing
            return clue.strength / max(counts[clue.key], 1)
        if clue.kind in VERBS - {"verb_named", "topic"}:
            return clue.strength * (0.5 + 0.5 / max(len(word.senses & group("acts")), 1))
        return clue.strength

    def _case(self, deed: Deed, sentence: int, hits: list[Hit]) -> Case:
        case = Case(deed, sentence)
        parts: dict[str, dict[str, float]] = defaultdict(dict)
        for clue, word, strength in hits:
            kind = clue.kind
            where = "describing" if word in self._describing else place_of(self._passage, word, sentence)
            if where == "here" and kind in VERBS and is_noun(self._passage, word):
                where = "noun"
            if where in ("here", "noun", "near", "aside", "hedged"):
                case.words.add(word)
                if kind in NAMES:
                    case.names.add(word)
            if where in ("here", "noun", "hedged"):
                clause = self._passage.clause(word)
                case.clauses[clause] = case.clauses.get(clause, 0) + strength
            # "I smite if it lands" is part of this turn.
            is_a_rider = where == "later" and kind in ("name", "title") and deed.family == "ability"
            if is_a_rider or where in ("here", "noun", "hedged", "aside", "mused"):
                kinds = case.kinds.setdefault(word, {})
                kinds[kind] = max(kinds.get(kind, 0), strength)
            if where == "here" and kind in VERBS:
                case.verbs.add(word)
            if where not in ("here", "noun", "near"):
                if deed.is_from_pack and kind in ("title", "name", "topic", "rolled", "variant"):
                    parts[f"{kind} in {where}"][clue.part] = strength
                kind = "verbs" if kind in VERBS else "names" if kind in NAMES else "hints"
            found = parts[f"{kind} {where}"]
            found[clue.part] = max(found.get(clue.part, 0), strength)
        only = "" if case.clauses else "only "
        case.evidence = {only + name: min(sum(each.values()), 1) for name, each in parts.items()}
        return case


def is_free_for(deed: Deed, word: Word) -> bool:
    """The words of another move's name say nothing for this one, but a Reckless Attack is still an attack."""
    return word.title in ("", deed.tool, deed.variant) or (deed.family == "weapon" and "attack" in word.forms)


def compare_weapons(cases: Sequence[Case]) -> None:
    """A weapon that is not named, and suits the verb no better than the one in hand, is hardly meant."""
    weapons = [each for each in cases if each.deed.family == "weapon"]
    usual = {(each.deed.sense, each.sentence): each for each in weapons if each.deed.is_usual}
    named = {each.sentence for each in weapons if each.evidence.get("name_or_sense here")}
    for case in weapons:
        rival = usual.get((case.deed.sense, case.sentence), case)
        lead = case.evidence.get("thing_does here", 0) - rival.evidence.get("thing_does here", 0)
        case.evidence["weapon outdone"] = rival is not case and lead <= 0 and not case.names - rival.names
        case.evidence["other weapon named"] = case.sentence in named and not case.evidence.get(
            "name_or_sense here"
        )


def compare_names(cases: Sequence[Case]) -> None:
    """Among a pack's many moves, one whose whole name is said outdoes those that are only hinted at."""
    named = [each for each in cases if each.deed.is_from_pack and each.evidence.get("name here", 0) > 0.99]
    for case in cases:
        rivals = [each.deed for each in named if each.sentence == case.sentence]
        if case.deed.is_from_pack and rivals and case not in named:
            is_alike = any(each.family == case.deed.family for each in rivals)
            case.evidence["another named, like it" if is_alike else "another named"] = 1


def place_of(passage: Passage, word: Word, sentence: int) -> str:
    """Where a word stands, seen from the sentence that tells a deed: "here", "near", "far" or its mood."""
    mood, own = passage.mood(word), passage.clause(word).sentence
    if mood not in LIVE:
        return mood
    if own == sentence:
        return "here" if mood == "now" else mood
    return "near" if abs(passage.told[own] - passage.told.get(sentence, -9)) == 1 else "far"


def is_noun(passage: Passage, word: Word) -> bool:
    before = passage.before(word)
    return bool(before and (before.text in DETERMINERS or before.is_possessive))
