"""Tells what is done now from what is only said, denied, planned, asked, or done by somebody else."""

from collections.abc import Collection, Iterator, Sequence

from engine.reading.prose.text.clauses import OPENERS, Clause, Mood
from engine.reading.prose.text.lexicon import group
from engine.reading.prose.text.small_words import DETERMINERS, PREPOSITIONS, SUBJECTS, word_set
from engine.reading.prose.text.words import Word

LIVE: tuple[Mood, ...] = ("now", "aside", "hedged")
_SOMEBODY_ELSE = word_set("you someone somebody everyone")
_ANYTHING = word_set("we it they its their")
_HE_OR_SHE = word_set("he she his her")
_DENIES_ITS_SUBJECT = word_set("not no too useless pointless out")
_ALWAYS_ASKS = word_set("does how what why")
_PARTICLES = word_set("up off out down")


class MoodFinder:
    """Takes a text's sentences in order, since “he” is whoever last did something."""

    def __init__(self, text: str, actor: int, friends: Collection[int]) -> None:
        self._text, self._actor, self._friends = text, actor, friends
        self._was_theirs = False

    def judge(self, sentence: Sequence[Clause]) -> None:
        """Sets each clause's mood."""
        self._sentence = sentence
        self._is_question = "?" in self._text[sentence[-1].words[-1].end :][:3]
        self._is_conditional = self._is_an_order = False
        self._carried: Mood = "now"
        for clause in sentence if sentence[0].mood != "speech" else ():
            words = [each for each in clause.words if each.text not in OPENERS] or clause.words
            has_subject = bool(clause.subject) or words[0].text in SUBJECTS | {"my"}
            clause.mood = self._unreal(clause, words) or self._whose(
                clause, words[0], has_subject=has_subject
            )
            if has_subject and clause.mood in ("now", "theirs"):
                self._was_theirs = clause.mood == "theirs"
            if clause.mood != "aside":
                self._carried = "mused" if clause.mood == "now" and clause.has("muse") else clause.mood
            self._is_an_order = clause is sentence[0] and self._calls_a_friend(clause)
            clause.mood = (
                "theirs"
                if self._is_an_order and sentence[1:] and sentence[1].words[0].text not in SUBJECTS
                else clause.mood
            )

    def _unreal(self, clause: Clause, words: list[Word]) -> Mood | None:
        first, is_first = words[0], clause is self._sentence[0]
        is_inverted = "asking" in first.senses and words[2:]
        if is_inverted and (self._is_question or words[1].text in SUBJECTS or first.text in _ALWAYS_ASKS):
            return "asked"
        # To be ready for whoever moves is done now, though it is told as a condition.
        if clause.has("overwatch"):
            return "now"
        is_tagged = [each.text for each in self._sentence[-1].words] == ["right"]
        is_asked = (
            clause is self._sentence[-1] or self._carried == "asked" or is_tagged or self._is_conditional
        )
        if self._is_question and (is_asked or "condition" in first.senses):
            return "asked"
        if "condition" in first.senses or first.text == "should" or ("when" in first.senses and is_first):
            self._is_conditional |= all(
                each.mood != "now" for each in self._sentence[: self._sentence.index(clause)]
            )
            return "later"
        if clause.has("later", "maybe", "earlier"):
            self._is_conditional |= is_first and len(words) < 6 and not clause.has("maybe")
            return "later"
        if first.senses & {"background", "when"} and words[1:]:
            return "aside"
        is_future = any(each.text in ("will", "going", "gonna") for each in words)
        waits = any("when" in each.words[0].senses and each.words[2:] for each in self._sentence)
        return "later" if is_future and (self._is_conditional or waits) else None

    def _whose(self, clause: Clause, first: Word, *, has_subject: bool) -> Mood:
        is_anothers = clause.subject and clause.subject.fits.get(self._actor, 0) < 0.5
        if is_anothers or first.text in _SOMEBODY_ELSE or (self._is_an_order and not has_subject):
            return "theirs"
        opening = clause.words[0].text
        goes_on = not has_subject and (opening in ("and", "then", "or") or opening.endswith("ing"))
        goes_on |= opening == "and" and self._is_conditional and self._carried == "later"
        if goes_on and self._carried in ("later", "theirs", "asked", "mused"):
            return self._carried
        is_unclear = first.text in _ANYTHING or (first.text in _HE_OR_SHE and self._was_theirs)
        return "hedged" if is_unclear or self._is_conditional else "now"

    def _calls_a_friend(self, clause: Clause) -> bool:
        """“Odo, heal me” is an order, with or without quotation marks."""
        last = clause.words[-1]
        whole = (each for each in clause.mentions if each.role == "alone" and each.last == last.place)
        return self._text[last.end :].startswith(",") and any(
            each.likeliest in self._friends for each in whole
        )


def drop_figures_of_speech(clause: Clause) -> None:
    """“I shoot her a look” shoots nobody."""
    for word in (each for each in clause.words if "figurative" in each.senses):
        ahead = clause.before(word.place)[-5:]
        if any(each.text in DETERMINERS or each.is_possessive for each in ahead[-3:]):
            for each in reversed(ahead):
                if each.text in PREPOSITIONS - _PARTICLES:
                    break
                if each.senses & group("acts", "magic"):
                    each.senses, each.lesser_senses, each.is_taken = {"idiom"}, set(), True


def moods_in(clause: Clause) -> Iterator[Mood]:
    """Of each word, since a denial or a thought may begin in the middle."""
    mood, denied_until = clause.mood, -1
    # What will not work is not used: "the bow is no good". "Not to" only gives a purpose.
    turns = (e for e in clause.words if "denial" in e.senses and e.text in _DENIES_ITS_SUBJECT)
    if mood in LIVE and any(
        each.text != "to" for word in turns for each in clause.after(word.place)[:1] or [word]
    ):
        mood = "denied"
    for word in clause.words:
        if "denial" in word.senses and mood in LIVE:
            mood = "denied"
        if word.text == "with" and mood == "mused":
            mood = "now"
        if "short_denial" in word.senses:
            denied_until = word.last + 3
        elif word.text in ("for", "to", "at", "i"):
            denied_until = -1
        is_denied = word.place <= denied_until and "short_denial" not in word.senses
        yield "denied" if is_denied and mood == "now" else mood
        acts = word.senses & group("acts") - {"other", "give"}
        if mood == "now" and acts and acts <= {"muse", "talk"}:
            mood = "mused"
