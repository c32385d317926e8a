"""A text as sentences and clauses, each with its mood: done now, or only said, denied, planned or asked."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Literal

from engine.mechanics.sides import are_foes
from engine.reading.prose.lexicon import DETERMINERS, group
from engine.reading.prose.people import Finder, Mention
from engine.reading.prose.words import PREPOSITIONS, Word, words_of
from engine.world.character import Character

# "theirs" is what somebody else does. "aside" is background, as in "while he reloads".
Mood = Literal["now", "aside", "hedged", "speech", "asked", "later", "denied", "theirs", "mused"]

_SPEECH = re.compile(
    r"[\"“„«][^\"“”«»\n]*(?:[\"”“»]|$)|(?<!\w)['‘](?=[^\W\d])[^\n]{1,400}?[^\w\s]['’](?!\w)", re.MULTILINE
)
_SENTENCE_ENDS = re.compile(r"[.!?…](?:\W*\s|\W*$)|[!?\n]")
_SUBJECTS = frozenset({"i", "he", "she", "they", "it", "we", "you"})
_SELF_WORDS = frozenset({"i", "my"})
_OPENERS = DETERMINERS | frozenset(
    ["and", "but", "so", "then", "yet", "also", "ok", "okay", "well", "now", "that", "this", "oh", "right"]
)
_RECEIVES = frozenset(
    [
        "get",
        "gets",
        "got",
        "eat",
        "eats",
        "takes",
        "earns",
        "receives",
        "catches",
        "wins",
        "first",
        "next",
        "again",
    ]
)
_TOWARDS = frozenset(
    [
        "at",
        "into",
        "onto",
        "on",
        "upon",
        "to",
        "toward",
        "towards",
        "against",
        "through",
        "for",
        "in",
        "vs",
        "versus",
        "of",
    ]
)
_BESIDE = frozenset(
    [
        "past",
        "behind",
        "beside",
        "near",
        "with",
        "by",
        "between",
        "around",
        "round",
        "than",
        "like",
        "under",
        "among",
    ]
)


@dataclass(eq=False, slots=True)
class Clause:
    sentence: int
    words: list[Word] = field(default_factory=list)
    mood: Mood = "now"
    subject: Mention | None = None

    def has(self, *senses: str) -> bool:
        return any(not each.senses.isdisjoint(senses) for each in self.words)


class Passage:
    """`clauses` and `moods` have an entry for each word."""

    def __init__(
        self, text: str, actor: Character, cast: Sequence[Character], names: Collection[str] = ()
    ) -> None:
        self.text, self.actor = text, actor
        self.words = words_of(text, names)
        self.mentions = list(Finder(actor, cast, self.words).mentions())
        self.is_foe = {each.id: are_foes(actor, each) for each in cast}
        self._starting = {each.first: each for each in self.mentions}
        self._inside = {place for each in self.mentions for place in range(each.first + 1, each.last + 1)}
        self.sentences: list[list[Clause]] = []
        self.clauses: list[Clause] = []
        self._cut()
        for mention in self.mentions:
            self._cast(mention)
        self.moods: list[Mood] = []
        is_theirs = False
        for sentence in self.sentences:
            is_theirs = self._judge(sentence, is_theirs)
        for clause in dict.fromkeys(self.clauses):
            self._drop_figures_of_speech(clause)
            self.moods += self._moods_in(clause)

    def before(self, word: Word) -> Word | None:
        return self.words[word.place - 1] if word.place and not word.is_after_break else None

    def after(self, place: int) -> Word | None:
        following = self.words[place + 1 : place + 2]
        return following[0] if following and not following[0].is_after_break else None

    def lead_of(self, place: int) -> Word | None:
        """The word before, other than a determiner."""
        word = self.before(self.words[place])
        while word and word.text in DETERMINERS | {"that", "this"}:
            word = self.before(word)
        return word

    def _cut(self) -> None:
        spans = iter([*(found.span() for found in _SPEECH.finditer(self.text)), (len(self.text) + 1,) * 2])
        span, was_speech = next(spans), False
        for word in self.words:
            while span[1] <= word.start:
                span = next(spans)
            is_speech = span[0] <= word.start
            ends = _SENTENCE_ENDS.search(word.gap) and word.place not in self._inside
            if ends and word.gap.strip() == "." and "\n" not in word.gap and self._is_a_fragment(word):
                ends = False
            if not self.sentences or is_speech != was_speech or ends:
                self.sentences.append([])
            sentence, was_speech = self.sentences[-1], is_speech
            if not sentence or self._opens_a_clause(word):
                sentence.append(Clause(len(self.sentences) - 1, mood="speech" if is_speech else "now"))
            sentence[-1].words.append(word)
            self.clauses.append(sentence[-1])

    def _is_a_fragment(self, first: Word) -> bool:
        """“Machete. The tall one. Twice.” is one sentence."""
        rest = self.words[first.place : first.place + 4]
        size = next((n for n, each in enumerate(rest) if n and _SENTENCE_ENDS.search(each.gap)), len(rest))
        is_question = "?" in self.text[rest[size - 1].end :][:2]
        return size < 4 and not is_question and rest[0].text not in _SUBJECTS

    def _opens_a_clause(self, word: Word) -> bool:
        if word.place in self._inside:
            return False
        if word.is_after_break or (word.text == "or" and word.place + 1 in self._starting):
            return True
        if word.is_taken or all(each.text in _OPENERS for each in self.clauses[-1].words):
            return False
        if word.text == "and":
            following = self.words[word.place + 1 : word.place + 4]
            named = next((self._starting[e.place] for e in following[:2] if e.place in self._starting), None)
            if named and (named.first == word.place + 1 or following[0].text in DETERMINERS):
                rest = self.after(named.last)
                return bool(rest and rest.text.endswith(("s", "ed")) and rest.text not in PREPOSITIONS)
            return True
        if word.text == "that":
            return bool(
                (rest := self.after(word.place))
                and rest.place not in self._starting
                and not rest.senses & group("things")
            )
        is_turning = word.senses & {"denial"} and word.text in ("instead", "rather")
        return bool(
            is_turning
            or word.senses & {"joining", "background", "condition", "when"}
            or (
                word.text == "i"
                and not self.clauses[-1].has("background", "condition", "when", "asking", "muse", "maybe")
            )
        )

    def _cast(self, mention: Mention) -> None:
        """Gives a mention its role in its clause."""
        clause, lead, rest = (
            self.clauses[mention.first],
            self.lead_of(mention.first),
            self.after(mention.last),
        )
        ahead = [each for each in clause.words if each.place < mention.first]
        is_first = all(
            each.text in _OPENERS
            or each.senses & {"background", "condition", "when", "asking", "fallback"}
            or each.text.endswith("ly")
            for each in ahead
        )
        rest = rest if rest and self.clauses[rest.place] is clause else None
        if mention.is_reflexive:
            mention.role = "self"
        elif lead and "fallback" in lead.senses:
            mention.role = "fallback"
        elif is_first and rest and rest.text in _RECEIVES and self.actor.id not in mention.fits:
            mention.role = "object"
        elif is_first and rest and rest.text not in PREPOSITIONS | {"and"}:
            mention.role, clause.subject = "subject", mention
        elif is_first or lead is None:
            mention.role = "alone"
            if mention.likeliest == self.actor.id:
                clause.subject = mention
        elif lead.text == "and":
            mention.role = "second"
        elif lead.text in _BESIDE or (
            lead.text == "to" and (word := self.before(lead)) and word.text == "next"
        ):
            mention.role = "beside"
        elif lead.text in ("from", "off", "over"):
            mention.role = lead.text
        else:
            mention.role = "towards" if lead.text in _TOWARDS else "object"

    def _judge(self, sentence: list[Clause], was_theirs: bool) -> bool:
        """Sets each clause's mood, and says whether the sentence ends on somebody else's doing."""
        if sentence[0].mood == "speech":
            return was_theirs
        last = sentence[-1].words[-1]
        ending = self.text[
            last.end : self.words[last.place + 1].start
            if self.words[last.place + 1 : last.place + 2]
            else None
        ]
        is_conditional = is_ordered = False
        mood: Mood = "now"
        for clause in sentence:
            words = [each for each in clause.words if each.text not in _OPENERS - DETERMINERS] or clause.words
            first, is_joined = (
                words[0],
                clause.words[0].text in ("and", "then", "or") or clause.words[0].text.endswith("ing"),
            )
            is_inverted = (
                "asking" in first.senses
                and len(words) > 2
                and (
                    words[1].text in _SUBJECTS
                    or first.text in ("does", "how", "what", "why")
                    or "?" in ending
                )
            )
            has_own_subject = clause.subject or first.text in _SUBJECTS | _SELF_WORDS
            if clause.has("overwatch") and not is_inverted:
                own: Mood = "now"
            elif is_inverted or (
                "?" in ending
                and (
                    mood == "asked"
                    or clause is sentence[-1]
                    or (len(sentence[-1].words) < 2 and sentence[-1].words[0].text == "right")
                    or is_conditional
                    or "condition" in first.senses
                )
            ):
                own = "asked"
            elif (
                "condition" in first.senses
                or (first.text == "should" and words[1:])
                or ("when" in first.senses and words[2:] and clause is sentence[0])
            ):
                own = "later"
                is_conditional = is_conditional or not any(
                    each.mood == "now" for each in sentence[: sentence.index(clause)]
                )
            elif clause.has("later", "maybe", "earlier"):
                own = "later"
                is_conditional = is_conditional or (
                    len(words) < 6 and clause is sentence[0] and not clause.has("maybe")
                )
            elif first.senses & {"background", "when"} and words[1:]:
                own = "aside"
            elif (
                (is_ordered and not has_own_subject)
                or first.text in ("you", "someone", "somebody", "everyone")
                or (clause.subject and clause.subject.fits.get(self.actor.id, 0) < 0.5)
            ):
                own = "theirs"
            elif is_joined and not has_own_subject and mood in ("later", "theirs", "asked", "mused"):
                own = mood
            elif first.text in ("we", "it", "they", "its", "their") or (
                first.text in ("he", "she", "his", "her") and was_theirs
            ):
                own = "hedged"
            else:
                own = "hedged" if is_conditional else "now"
            if (
                own == "hedged"
                and is_conditional
                and any(each.text in ("will", "going", "gonna") for each in words)
            ):
                own = "later"
            if own in ("now", "theirs") and has_own_subject:
                was_theirs = own == "theirs"
            clause.mood = own
            called = self._starting.get(first.place)
            is_ordered = bool(
                clause is sentence[0]
                and called
                and called.role == "alone"
                and called.last == words[-1].place
                and first.is_capital
                and not self.is_foe[called.likeliest]
                and called.likeliest != self.actor.id
                and "," in self.text[words[-1].end :][:2]
            )
            mood = mood if own == "aside" else "mused" if own == "now" and clause.has("muse") else own
        return was_theirs

    def _drop_figures_of_speech(self, clause: Clause) -> None:
        """“I shoot her a look” shoots nobody."""
        for index, word in enumerate(clause.words):
            if "figurative" not in word.senses or not index:
                continue
            ahead = clause.words[max(index - 5, 0) : index]
            if not any(each.text in DETERMINERS or each.is_possessive for each in ahead[-3:]):
                continue
            for each in reversed(ahead):
                if each.text in PREPOSITIONS | {"to"} and each.text not in ("up", "off", "out", "down"):
                    break
                if each.senses & group("acts"):
                    each.senses, each.is_taken = {"idiom"}, True

    def _moods_in(self, clause: Clause) -> list[Mood]:
        moods: list[Mood] = []
        mood, denied_until = clause.mood, -1
        for word in clause.words:
            if "denial" in word.senses and mood in ("now", "aside", "hedged"):
                mood = "denied"
                # What will not work is not used either: "the bow is no good".
                if word.text in ("not", "no", "too", "useless", "pointless", "out"):
                    moods = [mood] * len(moods)
            if "short_denial" in word.senses:
                denied_until = word.last + 3
            elif word.text in ("for", "to", "at", "i"):
                denied_until = -1
            is_denied = word.place <= denied_until and "short_denial" not in word.senses
            moods.append("denied" if is_denied and mood == "now" else mood)
            if (
                mood == "now"
                and word.senses & {"muse", "talk"}
                and not word.senses & (group("acts") - {"muse", "talk", "other"})
            ):
                mood = "mused"
        return moods
