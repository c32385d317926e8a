"""An optional part of a move that a passage speaks of."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.reading.prose.evidence import Evidence
from engine.reading.prose.evidence.cases import Case
from engine.reading.prose.text.passage import Passage
from engine.reading.prose.text.words import Word
from engine.world.move import Argument


@dataclass(eq=False, slots=True)
class Option:
    """`name` is the parameter's."""

    name: str
    value: Argument
    evidence: Evidence
    words: Sequence[Word]
    is_character: bool = False


def signs_of(passage: Passage, case: Case, kind: str, word: Word, **facts: object) -> Evidence:
    """The evidence for an option of this kind, from where its word stands and the facts that hold of it."""
    clause = passage.clause(word)
    where = "clause" if clause in case.clauses else "sentence" if clause.sentence == case.sentence else "near"
    holding = (f"option {kind}, {name}" for name, holds in facts.items() if holds)
    return dict.fromkeys(
        [
            f"option {kind}",
            f"option in {where}",
            f"option {kind} in {where}",
            f"option {passage.mood(word)}",
            *holding,
        ],
        1,
    )
