"""Who may act in a campaign, and for which character."""

from engine.refusal import Forbidden, OutOfTurn, Refusal
from engine.world.character import Character
from engine.world.state import State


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
