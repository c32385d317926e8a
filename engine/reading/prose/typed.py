"""A move that is typed out reads as itself."""

from engine.reading.choices import read_chosen
from engine.reading.moves import ends_in_free_text, write_move
from engine.reading.prose.ranking import Guess, require_can_do
from engine.reading.prose.spelling import plainest
from engine.reading.prose.words import Word
from engine.refusal import Refusal
from engine.world.character import Character
from engine.world.move import Move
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
    typed = Guess(label, {}, None, label, [Word(line, start, start + len(line), 0)], chance=1)
    if move:
        try:
            require_can_do(view, actor, move, label)
        except Refusal as refusal:
            return [Guess(line, {}, refusal=str(refusal), chance=1), *guesses]
        typed.move = plainest(view, actor, move)
        typed.action = write_move(view, typed.move)
    return [typed, Guess("", {})]


def _says_more(view: State, actor: Character, line: str, move: Move, best: Guess) -> bool:
    """“Cast Fireball at the big one” is a typed move with free text after it, which names its target."""
    if not ends_in_free_text(view, actor, line):
        return False
    full = plainest(view, actor, move)
    is_fuller = best.move is not None and best.move.name == full.name and best.move != full
    is_same_deed = (
        is_fuller and best.move is not None and move.arguments.items() <= best.move.arguments.items()
    )
    return line.lower().startswith("i ") or (is_same_deed and best.chance > 0.5)
