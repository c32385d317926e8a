"""One thing that a text might mean."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.moves.arguments import (
    require_able,
    require_turn_possible,
)
from engine.moves.everywhere import Pass
from engine.reading.choices import is_held_to_choices, label_of, no_such_choice
from engine.reading.move_writing import write_move
from engine.reading.prose.evidence import Evidence
from engine.reading.prose.evidence.cases import Case
from engine.reading.prose.spelling import plainest
from engine.reading.prose.text.words import Word
from engine.reading.walks import require_walks_possible
from engine.refusal import Refusal
from engine.world.character import Character
from engine.world.move import Move
from engine.world.state import State


@dataclass(eq=False, slots=True)
class Guess:
    """`action` is "" for no move. One with a `refusal` cannot be made. A stage's choice has a `label`."""

    action: str
    evidence: Evidence
    move: Move | None = None
    label: str = ""
    words: Sequence[Word] = ()
    refusal: str = ""
    chance: float = 0


@dataclass(eq=False, slots=True)
class Draft:
    """A guess whose move is not yet spelt or vetted, which takes far longer than weighing it."""

    move: Move
    evidence: Evidence
    words: Sequence[Word]
    case: Case


def guess_of(state: State, actor: Character, move: Move, evidence: Evidence, words: Sequence[Word]) -> Guess:
    """The move in its one spelling, or with why it cannot be made. A stage's choice is spelt as its label."""
    try:
        move, label = plainest(state, actor, move), label_of(state, actor, move)
        if move.name != Pass.name:
            if is_held_to_choices(state, actor) and not label:
                raise no_such_choice(state, actor)
            require_able(actor)
            require_turn_possible(state, actor, move)
            require_walks_possible(state, actor, move)
    except Refusal as refusal:
        return Guess(write_move(state, move), {**evidence, "cannot be done": 1}, move, refusal=str(refusal))
    return Guess(label or write_move(state, move), evidence, move, label, words)
