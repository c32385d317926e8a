"""Shares a GM's prose out among the NPCs that it tells of."""

from collections import defaultdict
from collections.abc import Iterator

from engine.reading.prose.text.clauses import Clause
from engine.reading.prose.text.passage import Passage
from engine.world.character import Character
from engine.world.state import State


def parts_of_npcs(state: State, text: str) -> Iterator[tuple[Character, str, bool]]:
    """Each NPC with what it does, and whether that is surely its own. The rest of the text is blanked."""
    cast = [each for each in state.cast() if not each.is_out]
    npcs = {each.id: each for each in cast if each.is_npc}
    if not npcs:
        return
    passage = Passage(text, next(iter(npcs.values())), cast)
    clauses: dict[int, list[Clause]] = defaultdict(list)
    doubtful: set[int] = set()
    doers: list[int] = []
    for clause in passage.clauses:
        if subject := clause.subject:
            doers = [*subject.fits] if subject.is_plural else [subject.likeliest]
            if not subject.is_plural and subject.fits[subject.likeliest] < 0.8:
                doubtful.add(subject.likeliest)
        elif "\n" in clause.words[0].gap:
            doers = []
        for key in doers:
            clauses[key].append(clause)
    for key in [each for each in clauses if each in npcs]:
        yield npcs[key], _only(passage, clauses[key]), key not in doubtful


def _only(passage: Passage, clauses: list[Clause]) -> str:
    """The clauses where they stand, with their subject as “I”, and the punctuation of the whole."""
    letters = list(passage.text)
    kept = {word for clause in clauses for word in clause.words}
    subjects = [(each.words[0], each.subject) for each in clauses if each.subject]
    for first, subject in subjects:
        opening = passage.words[first.place : subject.last + 1]
        kept -= {each for each in opening if not each.senses & {"condition", "asking"}}
    for word in passage.words:
        if word not in kept:
            letters[word.start : word.end] = " " * (word.end - word.start)
    for _, subject in subjects:
        letters[subject.head.start] = "I"
    return "".join(letters)
