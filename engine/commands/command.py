"""The shape of a command, and the checks that many of them share."""

from collections.abc import Iterable
from typing import Protocol

from engine.audience import EVERYONE
from engine.events import Cause, Fact
from engine.names import name_key, tidy_name
from engine.refusal import Forbidden, OutOfTurn, Refusal
from engine.state import Character, State
from engine.turn import Dice, Turn


class Command(Protocol):
    def decide(self, state: State) -> list[Fact]: ...


def decide(state: State, command: Command) -> list[Fact]:
    return command.decide(state)


def give(turn: Turn, command: Command) -> None:
    """Runs a command as part of something larger. If it is refused, the turn is as it was."""
    turn.add_all(command.decide(turn.state))


def require_gm(state: State, member: int | None, to: str) -> None:
    if not state.is_gm(member):
        raise Forbidden(f"Only the GM may {to}.")


def require_running(state: State) -> None:
    if not state.is_running:
        raise OutOfTurn("This campaign has finished. Its GM can reopen it in the settings.")


def controlled(state: State, member: int | None, character_id: int) -> Character:
    """The character, if this member may speak for it. A hidden one is refused like one that is not there."""
    character = state.characters.get(character_id)
    if character is None or not state.viewer(member).sees(character.listed_to):
        raise Refusal("There is no such character in this campaign.")
    if not state.is_gm(member) and (character.member is None or character.member != member):
        raise Forbidden(f"{character.name} is not your character.")
    if character.retired:
        raise Refusal(f"{character.name} has retired. Choose another character, or post out of character.")
    return character


def gm_turn(state: State, member: int | None, to: str, source: Dice | None = None, moment: int = 0) -> Turn:
    """Where a GM's command gathers its facts."""
    require_gm(state, member, to)
    require_running(state)
    turn = Turn(state, source, moment)
    turn.begin(Cause("gm"), EVERYONE)
    return turn


def unique_name(typed: str, what: str, taken: Iterable[str]) -> str:
    name = tidy_name(typed, f"{what}'s name")
    if name_key(name) in map(name_key, taken):
        raise Refusal(f"There is already a {what} called {name}. Choose another name.")
    return name
