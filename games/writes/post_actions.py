"""The action in a post: declaring it, and what an edit or a withdrawal does to it."""

from engine.commands.turn import DeclareAction, WithdrawAction
from engine.events.forum import MAIN_TEXT
from engine.events.turn import ActionTaken
from engine.reading.composer import misreading
from engine.turn.seeds import Seeds
from engine.world.action import Action
from engine.world.character import Character
from engine.world.state import State
from games.appending.notices import notify
from games.appending.writer import Writer
from games.composing.composition import Composition, WrittenAction, action_in
from games.pacing.clock import reset_idle_turns
from games.rendering.prose import read_revision
from games.store.post_record import PostRecord
from games.writes.characters import where_action_went


def declare(
    writer: Writer, member: int, character: int, action: WrittenAction, post: int, dice: Seeds | None = None
) -> str:
    """Declares a post's action. In free play, `dice` resolve a move at once, so an edit passes none."""
    prose = writer.keep_prose(action.text, action.audience, post)
    was_asked = character in writer.state.questions
    caution = misreading(writer.state, member, character, action.text)
    writer.do(
        DeclareAction(member, character, action.text, prose, post, action.audience, dice, writer.next_seq),
        post,
    )
    actor, waits = writer.state.characters[character], waiting_action_of(writer, character, post) is not None
    _tell_the_gm(writer, member, actor, was_asked, waits)
    if post in writer.state.queued_actions:
        return f"{actor.name}'s action waits for the GM, behind the earlier one. {caution}".strip()
    if writer.state.in_free_play(actor) and not waits:
        return caution
    return f"{where_action_went(writer, character)} {caution}".strip()


def _tell_the_gm(writer: Writer, member: int, actor: Character, was_asked: bool, waits: bool) -> None:
    """Notifies the GMs of an action that no deadline will bring to their desk."""
    state = writer.state
    if state.is_gm(member):
        return
    if was_asked:
        notify(writer, "desk", state.gms(), f"{actor.name} has answered your question with a new action.")
    if state.in_free_play(actor):
        reset_idle_turns(writer)
        if waits:
            notify(writer, "desk", state.gms(), f"{actor.name}'s action waits for you, in free play.")


def waiting_action_of(writer: Writer, character: int, post: int) -> Action | None:
    """The action that the post declared, if it has yet to be resolved."""
    state = writer.state
    actions = state.queued_actions.get(post), state.late_actions.get(character), state.actions.get(character)
    return next((action for action in actions if action and action.post == post), None)


def amend(writer: Writer, member: int, record: PostRecord, character: int, now: Composition) -> str:
    """Updates the action of an edited post, and returns a message. A published turn never changes."""
    revision = record.current[MAIN_TEXT]
    before = action_in(read_revision(record, revision), revision.audiences)
    if before == now.action:
        return ""
    is_over = record.head.turn != writer.state.turn.number
    is_played = is_over and not waiting_action_of(writer, character, record.seq)
    if is_played and before and now.action and before.audience != now.action.audience:
        return f"Turn {record.head.turn} is over, and its post still quotes the action to those who saw it."
    if any(isinstance(fact.event, ActionTaken) for fact in record.first_facts):
        return "This post's action has been resolved, so the edit declares none. Write a new post to act."
    if now.action is None:
        return drop_action_of(writer, member, character, record.seq)
    if is_played:
        return f"Turn {record.head.turn} is over, so the edit declares no action. Write a new post to act."
    return declare(writer, member, character, now.action, record.seq)


def drop_action_of(writer: Writer, member: int | None, character: int | None, post: int) -> str:
    """Withdraws the post's action, if it has one that is not yet locked into a closed turn."""
    state = writer.state
    if character is None or waiting_action_of(writer, character, post) is None:
        return ""
    name, late = state.characters[character].name, state.late_actions.get(character)
    is_for_later = post in state.queued_actions or (late and late.post == post)
    if (state.is_late(character) or _is_asked_about(state, character)) and not is_for_later:
        return f"Turn {state.turn.number} has closed, so {name}'s action stays in it."
    writer.do(WithdrawAction(member, character, post), post)
    return f"{name}'s action is withdrawn."


def _is_asked_about(state: State, character: int) -> bool:
    """Whether the action was sent back in a closed turn. It may then be replaced but not withdrawn."""
    return state.turn.phase != "open" and character in state.questions
