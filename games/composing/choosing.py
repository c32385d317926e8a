"""When a writer may choose a post's action, and which action the choice would replace."""

from engine.events.turn import ActionDeclared, ActionQueued, ActionTaken
from engine.reading.choices import read_chosen
from engine.refusal import OutOfTurn, Refusal
from engine.world.action import Action
from engine.world.state import State
from games.store.post_record import PostRecord


def waiting_action_of(state: State, character: int, post: int) -> Action | None:
    """The action that the post declared, if it has yet to be resolved."""
    actions = state.queued_actions.get(post), state.late_actions.get(character), state.actions.get(character)
    return next((action for action in actions if action and action.post == post), None)


def action_to_replace(state: State, character: int) -> Action | None:
    """What a new action would take the place of. In free play a player's actions queue instead."""
    actor = state.characters[character]
    if state.in_free_play(actor):
        return state.waiting_action(character) if actor.is_npc or character in state.questions else None
    return (state.late_actions if state.is_late(character) else state.actions).get(character)


def basis_of(state: State, character: int) -> str:
    """Names what choices were shown against: who acts, and the action that they had then."""
    action = action_to_replace(state, character)
    return f"{character}-{(action.prose or 'pass')[:16] if action else 'none'}"


def require_same_basis(state: State, character: int, shown: str) -> None:
    """Refuses a choice that was made for another character, or before the present action was declared."""
    name = state.characters[character].name
    if shown.partition("-")[0] != str(character):
        raise OutOfTurn(f"That choice was not made for {name}. Choose what {name} does.")
    if shown != basis_of(state, character) and action_to_replace(state, character):
        raise OutOfTurn(f"{name} has taken another action since you chose. Choose again to replace it.")


def may_choose(state: State, character: int, post: int, turn: int, closed_at: int | None = None) -> bool:
    """Whether a post that was written in `turn` may still be given an action, or another one.

    `closed_at` is the seq at which the turn in play closed. A post made since then acts in the next turn.
    """
    actor = state.characters.get(character)
    if actor is None or actor.retired or not state.is_running:
        return False
    if action := waiting_action_of(state, character, post):
        return not state.is_late(character) or action == state.late_actions.get(character)
    is_open = state.turn.phase == "open" or character in state.questions or state.in_free_play(actor)
    is_late = closed_at is not None and post > closed_at
    return (is_open or is_late) and turn == state.turn.number


def has_a_read_move(state: State, action: Action, words: str) -> bool:
    """Whether the action has a move that its `words` do not simply type, as when a GM accepted a reading."""
    if action.is_free_text or not words:
        return False
    try:
        return read_chosen(state, state.characters[action.character], words) == (None, "")
    except Refusal:
        return False


def has_acted(record: PostRecord) -> bool:
    """Whether the post has ever had an action. In free play, one that no longer waits may have run."""
    return any(isinstance(each, ActionDeclared | ActionQueued | ActionTaken) for each in record.events)
