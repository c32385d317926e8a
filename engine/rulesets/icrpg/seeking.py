"""What an action names after “seeking”, which its player need not be able to see.

The words are prose, so they stay out of the log. What they mean is kept behind the screen.
"""

import re
from collections.abc import Mapping

from engine.effects.situation import Situation
from engine.moves.rule import Parameter
from engine.names import T, matching, name_key
from engine.turn import Turn
from engine.world.character import Character
from engine.world.state import State

SEEKING = Parameter("seeking", "flag", "Seek what you name below, as in “seeking Vault”", False)
ROOM, CHARACTER, TRAIT = "sought room", "sought character", "sought trait"
_NAME = re.compile(rf"\b{SEEKING.name} ([^,;:.!?]*)")


def note(turn: Turn, seeker: Character, text: str) -> None:
    """Records three facts whatever is found, so that a gap in the log's numbers tells the player nothing."""
    state, said = turn.state, _NAME.search(name_key(text))
    name = said[1].strip() if said else ""
    room = _one(name, state.true_names()) or _one(name, state.room_names())
    traits = {key: key for each in state.cast() for key in each.traits}
    turn.remember(seeker.id, ROOM, room or 0)
    turn.remember(seeker.id, CHARACTER, _one(name, {each.id: each.name for each in state.cast()}) or 0)
    turn.remember(seeker.id, TRAIT, _one(name, traits) or "")


def _one(name: str, names: Mapping[T, str]) -> T | None:
    found = matching(name, names) or matching(name.removeprefix("the "), names) if name else []
    return found[0] if len(found) == 1 else None


def sought(state: State, asked: Situation, what: str) -> int:
    """The id of the ROOM or CHARACTER that this action seeks, or 0."""
    return int(state.recall(asked.user.id, what) or 0) if _is_noted(state, asked) else 0


def sought_trait(state: State, asked: Situation) -> str:
    return str(state.recall(asked.user.id, TRAIT) or "") if _is_noted(state, asked) else ""


def _is_noted(state: State, asked: Situation) -> bool:
    """If the GM makes this step of a player's prose, the notes are an earlier action's."""
    action = state.actions.get(asked.user.id)
    is_posted = action is None or (action.move is not None and SEEKING.name in action.move.arguments)
    return is_posted and SEEKING.name in asked.tags
