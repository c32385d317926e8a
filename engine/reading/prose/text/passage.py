"""A text, parsed as one character's."""

from collections.abc import Collection, Sequence

from engine.mechanics.sides import are_foes
from engine.reading.prose.text.clauses import Clause, ClauseCutter, Mood, give_roles
from engine.reading.prose.text.mentions import MentionFinder
from engine.reading.prose.text.moods import MoodFinder, drop_figures_of_speech, moods_in
from engine.reading.prose.text.titles import mark_titles
from engine.reading.prose.text.words import Word, words_of
from engine.world.character import Character


class Passage:
    """`names` are the words to mend slips towards, and `titles` and `lacked` are for `mark_titles`."""

    def __init__(
        self,
        text: str,
        actor: Character,
        cast: Sequence[Character],
        names: Collection[str] = (),
        titles: Collection[str] = (),
        lacked: Collection[str] = (),
    ) -> None:
        self.text, self.actor = text, actor
        self.foes = {each.id for each in cast if are_foes(actor, each)}
        self.words = words_of(text, names)
        mark_titles(self.words, titles, lacked)
        self.lacked = [each for each in self.words if each.title in lacked]
        self.mentions = MentionFinder(actor, cast, self.words).mentions()
        self.sentences = ClauseCutter(text, self.words, self.mentions).sentences()
        self.clauses = [clause for sentence in self.sentences for clause in sentence]
        judge = MoodFinder(text, actor.id, {each.id for each in cast} - self.foes - {actor.id})
        for sentence in self.sentences:
            give_roles(sentence, actor.id)
            judge.judge(sentence)
        for clause in self.clauses:
            drop_figures_of_speech(clause)
        self._clause_of = [clause for clause in self.clauses for _ in clause.words]
        self._moods = [mood for clause in self.clauses for mood in moods_in(clause)]
        # The sentences outside quotation marks, each with its place among them.
        told = (each[0].sentence for each in self.sentences if each[0].mood != "speech")
        self.told = {sentence: order for order, sentence in enumerate(told)}

    def clause(self, word: Word) -> Clause:
        return self._clause_of[word.place]

    def mood(self, word: Word) -> Mood:
        return self._moods[word.place]

    def before(self, word: Word) -> Word | None:
        return self.words[word.place - 1] if word.place and not word.is_after_break else None

    def after(self, word: Word) -> Word | None:
        rest = self.words[word.place + 1 : word.place + 2]
        return rest[0] if rest and not rest[0].is_after_break else None

    def around(self, sentence: int) -> list[Clause]:
        """The clauses of a sentence, and of those that are told just before and after it."""
        order = self.told.get(sentence, -2)
        nearby = self.sentences[max(sentence - 4, 0) : sentence + 5]
        return [e for each in nearby if abs(self.told.get(each[0].sentence, -9) - order) < 2 for e in each]
