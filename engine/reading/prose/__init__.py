"""Reads prose as the moves that it might mean, from what its writer may know.

A character can do only so many things, so reading is choosing among them. `text/` parses the prose,
`evidence/` lists what could be done and what speaks for each, and `ranking` weighs it.
"""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.reading.composer import forecast_turn
from engine.reading.prose.evidence.pack_setting import UNASKED_CHECK
from engine.reading.prose.guess import Guess
from engine.reading.prose.npcs import parts_of_npcs
from engine.reading.prose.on_a_grid import with_square
from engine.reading.prose.plain_words import in_plain_words
from engine.reading.prose.ranking import Guesser, fitted_weights
from engine.reading.prose.readings import Reading, Readings
from engine.reading.prose.text.words import Word
from engine.reading.prose.typed import with_typed_move
from engine.world.character import Character
from engine.world.permissions import controlled
from engine.world.state import State
from engine.world.viewer_filter import seen_by

MAX_READINGS = 3
# Each takes a reading of its own.
MAX_NPCS = 40
_ONE_TOO_MANY = Readings((Reading(),), cannot=f"One text gives actions to {MAX_NPCS} NPCs at most.")
# The chance from which a move is selected unasked, and that below which one is not worth offering.
SURE, SURE_IN_A_PACK = 0.94, 0.92
WORTH_OFFERING = 0.002
# The chance from which a player is told why a move cannot be made.
WORTH_EXPLAINING = 0.5


def read_prose(state: State, by: int | None, character: int, text: str) -> Readings:
    """`text` has no markup. `by` is the member whose knowledge is used."""
    controlled(state, by, character)
    view = seen_by(state.viewer(by), state)
    return _read(view, view.characters[character], text)


def read_npc_prose(state: State, text: str) -> dict[int, Readings]:
    """For each NPC that does something in a GM's text, what it might be."""
    found = {}
    for count, (npc, part, is_its_own) in enumerate(parts_of_npcs(state, text)):
        readings = _read(state, npc, part) if count < MAX_NPCS else _ONE_TOO_MANY
        if readings.readings[0].action or readings.cannot:
            found[npc.id] = replace(readings, sure=readings.sure and is_its_own)
    return found


def _read(view: State, actor: Character, text: str) -> Readings:
    def guess(words: str) -> list[Guess]:
        return Guesser(view, actor, words, fitted_weights(for_a_pack=bool(view.own.pack))).guesses()

    guesses = with_typed_move(view, actor, text, with_square(view, actor, text, guess))
    refused = [each for each in guesses if each.refusal]
    possible = [each for each in guesses if not each.refusal]
    least = WORTH_OFFERING * sum(each.chance for each in possible)
    # Whoever means what cannot be done is best served by the GM.
    next(each for each in possible if not each.action).chance += sum(each.chance for each in refused)
    possible.sort(key=lambda each: -each.chance)
    # A move that no word points to needs far more, or mere talk would be offered whatever is on the sheet.
    likely = [e for e in possible if e.chance >= least * (1 if e.words or not e.action else 10)]
    offered = likely[:MAX_READINGS] or possible[:1]
    is_sure = bool(offered[0].action) and offered[0].chance >= (SURE_IN_A_PACK if view.own.pack else SURE)
    is_sure = is_sure and UNASKED_CHECK not in offered[0].evidence
    is_explained = refused and refused[0] is guesses[0] and refused[0].chance >= WORTH_EXPLAINING
    cannot = refused[0].refusal if is_explained else ""
    return Readings(tuple(_reading(view, actor, each) for each in offered), is_sure, cannot)


def _reading(view: State, actor: Character, guess: Guess) -> Reading:
    if guess.move is None:
        return Reading(guess.action, guess.label, marks=_marks(guess.words))
    first, *later = (in_plain_words(view, actor, each) for each in guess.move.in_order)
    words = guess.label or ", then ".join([first, *(each[0].lower() + each[1:] for each in later)])
    odds, warnings = forecast_turn(view, actor, guess.move) or (None, ())
    return Reading(guess.action, words, odds, warnings, _marks(guess.words))


def _marks(words: Iterable[Word]) -> tuple[tuple[int, int], ...]:
    """Words that stand side by side make one mark."""
    marks: list[tuple[int, int]] = []
    last = -2
    for word in sorted(set(words), key=lambda each: each.place):
        joins = word.place == last + 1 and not word.is_after_break
        marks.append((marks.pop()[0] if joins else word.start, word.end))
        last = word.place
    return tuple(marks)
