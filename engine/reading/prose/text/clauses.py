"""Cuts words into sentences and clauses, and gives each mention its role in its clause."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from engine.reading.prose.text.lexicon import group
from engine.reading.prose.text.mentions import Mention
from engine.reading.prose.text.small_words import DETERMINERS, POINTERS, PREPOSITIONS, SUBJECTS, word_set
from engine.reading.prose.text.words import Word

# "theirs" is what somebody else does. "aside" is background, as in "while he reloads".
Mood = Literal["now", "aside", "hedged", "speech", "asked", "later", "denied", "theirs", "mused"]

OPENERS = word_set("and but so then yet also ok okay well now oh right wait hey um hmm")
_BEFORE_A_SUBJECT = OPENERS | DETERMINERS | POINTERS | word_set("both all each two three meanwhile")
_SPEECH = re.compile(
    r"[\"“„«][^\"“”«»\n]*(?:[\"”“»]|$)|(?<!\w)['‘](?=[^\W\d])[^\n]{1,400}?[^\w\s]['’](?!\w)", re.MULTILINE
)
_SENTENCE_ENDS = re.compile(r"[.…](?!$)|[!?\n]")
_LINKS = frozenset({"joining", "background", "condition", "when"})
# "The troll gets the hammer" is done to the troll.
_RECEIVES = word_set("get gets got eat eats takes earns receives catches wins")
_TOWARDS = word_set("at into onto on upon to toward towards against through for in vs versus of")
_BESIDE = word_set("past behind beside near with by between around round than like under among")


@dataclass(eq=False, slots=True)
class Clause:
    sentence: int
    mood: Mood = "now"
    words: list[Word] = field(default_factory=list)
    mentions: list[Mention] = field(default_factory=list)
    subject: Mention | None = None

    def has(self, *senses: str) -> bool:
        return any(not each.senses.isdisjoint(senses) for each in self.words)

    def before(self, place: int) -> list[Word]:
        return self.words[: max(place - self.words[0].place, 0)]

    def after(self, place: int) -> list[Word]:
        return self.words[place + 1 - self.words[0].place :]

    def lead_of(self, place: int) -> Word | None:
        """The word before, other than a determiner."""
        return next((e for e in reversed(self.before(place)) if e.text not in DETERMINERS | POINTERS), None)


# Past these, a clause or a sentence is cut in two, so that a text with no stops costs no more.
MAX_WORDS, MAX_CLAUSES = 40, 12


class ClauseCutter:
    def __init__(self, text: str, words: Sequence[Word], mentions: Sequence[Mention]) -> None:
        self._text, self._words = text, words
        self._starting = {each.first: each for each in mentions}
        self._inside = {place for each in mentions for place in range(each.first + 1, each.last + 1)}

    def sentences(self) -> list[list[Clause]]:
        sentences: list[list[Clause]] = []
        speeches = (found.span() for found in _SPEECH.finditer(self._text))
        speech, was_speech = next(speeches, None), False
        for word in self._words:
            while speech and speech[1] <= word.start:
                speech = next(speeches, None)
            is_speech = bool(speech and speech[0] <= word.start)
            if not sentences or is_speech != was_speech or self._opens_a_sentence(word, sentences[-1]):
                sentences.append([])
            sentence, was_speech = sentences[-1], is_speech
            if not sentence or self._opens_a_clause(word, sentence[-1]):
                sentence.append(Clause(len(sentences) - 1, "speech" if is_speech else "now"))
            sentence[-1].words.append(word)
            if mention := self._starting.get(word.place):
                sentence[-1].mentions.append(mention)
        return sentences

    def _opens_a_sentence(self, word: Word, sentence: list[Clause]) -> bool:
        if word.place in self._inside:
            return False
        if not _SENTENCE_ENDS.search(word.gap):
            return len(sentence) >= MAX_CLAUSES
        return word.gap.strip(" ") != "." or len(sentence) >= MAX_CLAUSES or not self._is_a_fragment(word)

    def _is_a_fragment(self, first: Word) -> bool:
        """“Machete. The tall one. Twice.” is one sentence."""
        rest = self._words[first.place : first.place + 4]
        size = next((n for n, each in enumerate(rest) if n and _SENTENCE_ENDS.search(each.gap)), len(rest))
        is_question = "?" in self._text[rest[size - 1].end : rest[size - 1].end + 2]
        return size < 4 and not is_question and first.text not in SUBJECTS

    def _opens_a_clause(self, word: Word, clause: Clause) -> bool:
        rest = self._words[word.place + 1 : word.place + 3]
        if word.place in self._inside:
            return False
        if word.is_after_break or len(clause.words) >= MAX_WORDS:
            return True
        if (
            word.is_taken
            or not rest
            or rest[0].is_after_break
            or all(e.text in OPENERS for e in clause.words)
        ):
            return False
        named = self._starting.get(word.place + 1 + (rest[0].text in DETERMINERS))
        match word.text:
            case "or":
                return named is not None
            case "and" if named:
                verbs = self._words[named.last + 1 : named.last + 2]
                return any(each.may_be_a_verb and not each.is_after_break for each in verbs)
            case "that":
                return named is None and not rest[0].senses & group("things")
            case "i":
                return not clause.has("background", "condition", "when", "asking", "muse", "maybe")
            case "instead" | "rather":
                return "denial" in word.senses
        return bool(word.senses & _LINKS)


def give_roles(sentence: Sequence[Clause], actor: int) -> None:
    for place, clause in enumerate(sentence):
        for mention in clause.mentions:
            mention.role = mention.role or _role(clause, mention, actor)
            if mention.role == "subject" or (mention.role == "alone" and mention.likeliest == actor):
                clause.subject = mention
            # "An arrow for the rat, the worm if it is dead."
            elif (
                mention.role == "alone"
                and place
                and any(e.has("condition") for e in sentence[place - 1 : place + 2])
            ):
                mention.role = "fallback"


def _role(clause: Clause, mention: Mention, actor: int) -> str:
    lead, rest = clause.lead_of(mention.first), clause.after(mention.last)
    if (lead and "fallback" in lead.senses) or (
        rest and rest[0].text == "as" and "fallback" in rest[0].senses
    ):
        return "fallback"
    if (
        lead is None
        or _follows_a_place(clause, mention)
        or all(map(_comes_before_a_subject, clause.before(mention.first)))
    ):
        if (
            rest
            and rest[0].text in _RECEIVES
            and actor not in mention.fits
            and mention is clause.mentions[-1]
        ):
            return "object"
        verbs = rest[1:4] if mention.is_possessive else rest[:1]
        acts = mention.is_plural and any(each.senses & group("acts") for each in verbs)
        return "subject" if acts or any(each.may_be_a_verb for each in verbs) else "alone"
    if lead.text == "and":
        return "second"
    if lead.text in _BESIDE or (
        lead.text == "to" and any(e.text == "next" for e in clause.before(lead.place))
    ):
        return "beside"
    if lead.text in ("from", "over"):
        return lead.text
    return "towards" if lead.text in _TOWARDS else "object"


def _follows_a_place(clause: Clause, mention: Mention) -> bool:
    """“Up in the gantry the sniper fires” has its subject second."""
    lead = clause.lead_of(mention.first)
    if lead is None or lead.text in PREPOSITIONS or mention is not clause.mentions[0]:
        return False
    return clause.words[0].text in PREPOSITIONS and any(
        e.may_be_a_verb for e in clause.after(mention.last)[:1]
    )


def _comes_before_a_subject(word: Word) -> bool:
    is_link = word.senses & (_LINKS | {"asking", "fallback"})
    return bool(is_link) or word.text in _BEFORE_A_SUBJECT or word.text.endswith("ly")
