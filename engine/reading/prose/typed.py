"""A move that is typed out reads as itself."""

from collections.abc import Mapping

from engine.reading.choices import read_chosen
from engine.reading.moves import ends_in_free_text
from engine.reading.prose.ranking import Guess, guess_of
from engine.reading.prose.spelling import plainest
from engine.reading.prose.text.words import Word
from engine.refusal import Refusal
from engine.world.character import Character
from engine.world.move import Argument, Move
from engine.world.state import State


def with_typed_move(view: State, actor: Character, text: str, guesses: list[Guess]) -> list[Guess]:
    """The guesses as they are for prose. For a typed move, that one alone, or why it cannot be made."""
    line = text.strip()
    if line[:1] in "\"“'‘" or "\n" in line:
        return guesses
    try:
        move, label = read_chosen(view, actor, line)
    except Refusal:
        return guesses
    if not (move or label) or (move and not label and _says_more(view, actor, line, move, guesses[0])):
        return guesses
    start = text.index(line)
    whole = [Word(line, start, start + len(line), 0)]
    typed = guess_of(view, actor, move, {}, whole) if move else Guess(label, {}, None, label, whole)
    typed.chance = 1
    return [typed, *(guesses if typed.refusal else [Guess("", {})])]


def _says_more(view: State, actor: Character, line: str, move: Move, best: Guess) -> bool:
    """Whether the line says something that the typed move has no place for.

    “Cast Fireball at the big one” has its target in its free text, and “shoot Lisk” is not done with a knife.
    """
    typed = plainest(view, actor, move)
    is_refined = (
        best.move is not None and best.move.name == typed.name and best.move != typed and best.chance > 0.5
    )
    if ends_in_free_text(view, actor, line):
        return line.lower().startswith("i ") or (is_refined and _keeps(best.move, move.arguments))
    said = line.lower().split()
    return (
        is_refined
        and move.name not in said
        and best.move is not None
        and _keeps(best.move, {name: value for name, value in move.arguments.items() if type(value) is int})
    )


def _keeps(move: Move | None, arguments: Mapping[str, Argument]) -> bool:
    return move is not None and arguments.items() <= move.arguments.items()
