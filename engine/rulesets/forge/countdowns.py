"""Timed conditions that each carry a number, and of which one icon may have several: drinks, treatments."""

from itertools import count

from engine.turn import Turn
from engine.world.character import Character


def start(turn: Turn, character: Character, stem: str, rounds: int, amount: int) -> str | None:
    """Gives the condition's name, or None if the GM struck it."""
    names = (stem if number == 1 else f"{stem} ({number})" for number in count(1))
    name = next(each for each in names if not turn.sheet(character).has(each))
    turn.apply(character, name, rounds)
    if not turn.sheet(character).has(name):
        return None
    turn.mark(character, _mark(name), amount)
    return name


def total(character: Character, stem: str) -> int:
    return sum(int(character.marks.get(_mark(name), 0)) for name in _named(character, stem))


def running_out(character: Character, stem: str) -> dict[str, int]:
    """Those that this round's end will finish, each with its number."""
    return {
        name: int(character.marks.get(_mark(name), 0))
        for name in _named(character, stem)
        if character.conditions[name].rounds == 1 and not character.conditions[name].waiting
    }


def forget(turn: Turn, character: Character, condition: str) -> None:
    turn.mark(character, _mark(condition), None)


def _named(character: Character, stem: str) -> list[str]:
    return sorted(name for name in character.conditions if name.partition(" (")[0] == stem)


def _mark(condition: str) -> str:
    return f"amount of {condition}"
