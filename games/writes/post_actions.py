"""The action in a post: declaring it, and what an edit or a withdrawal does to it."""

from dataclasses import replace

from engine.commands.command import decide
from engine.commands.turn import DeclareAction, WithdrawAction
from engine.events.forum import MAIN_TEXT
from engine.events.turn import ActionTaken
from engine.reading.composer import misreading
from engine.turn.seeds import Seeds
from engine.world.audience import shared
from engine.world.character import Character
from engine.world.state import State
from engine.world.thread_access import spelt_out
from games.appending.notices import notify
from games.appending.writer import Writer
from games.composing.choosing import has_a_read_move, may_choose, waiting_action_of
from games.composing.chosen_action import FOR_THE_GM, as_free_text, chosen_action
from games.composing.composition import Composition, WrittenAction, action_in, secrets_in
from games.pacing.clock import reset_idle_turns
from games.rendering.prose import read_revision
from games.store.post_record import PostRecord
from games.writes.announcing import announce


def declare(
    writer: Writer,
    member: int,
    character: int,
    action: WrittenAction,
    post: int,
    dice: Seeds | None = None,
    *,
    is_later: bool = False,
) -> str:
    """Declares a post's action. In free play, `dice` resolve a move at once, so an edit passes none.

    If the action `is_later` than its post, such an outcome is told in a new one.
    """
    # What comes of an action is game state, whose readers must not change with a thread's.
    action = replace(action, audience=spelt_out(writer.state, action.audience))
    prose = writer.keep_prose(action.text, action.audience, post)
    was_asked = character in writer.state.questions
    caution = misreading(writer.state, member, character, action.typed)
    facts = decide(
        writer.state,
        DeclareAction(member, character, action.typed, prose, post, action.audience, dice, writer.next_seq),
    )
    if is_later and any(isinstance(fact.event, ActionTaken) for fact in facts):
        announce(writer, member, facts, speaker=character, even_to_nobody=True)
    else:
        writer.append(facts, post)
    actor = writer.state.characters[character]
    waits = waiting_action_of(writer.state, character, post) is not None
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


def amend(writer: Writer, member: int, record: PostRecord, character: int, now: Composition) -> str:
    """Updates the action of an edited post, and returns a message. A published turn never changes."""
    revision = record.current[MAIN_TEXT]
    before = action_in(read_revision(record, revision), revision.audiences)
    if before == now.action:
        return "" if before else _follow_the_words(writer, member, record, character, now)
    is_over = record.head.turn != writer.state.turn.number
    is_played = is_over and not waiting_action_of(writer.state, character, record.seq)
    if is_played and before and now.action and before.audience != now.action.audience:
        return f"Turn {record.head.turn} is over, and its post still quotes the action to those who saw it."
    if any(isinstance(fact.event, ActionTaken) for fact in record.first_facts):
        return "This post's action has been resolved, so the edit declares none. Write a new post to act."
    if now.action is None:
        return drop_action_of(writer, member, character, record.seq)
    if is_played:
        return f"Turn {record.head.turn} is over, so the edit declares no action. Write a new post to act."
    return declare(writer, member, character, now.action, record.seq)


def _follow_the_words(
    writer: Writer, member: int, record: PostRecord, character: int, now: Composition
) -> str:
    """Updates an action that was chosen for a post, and is not in its text, after an edit.

    A move that its writer chose stays, and becomes as secret as its words. Free text becomes the new
    words. So does a reading that a GM accepted, since the GM read the old ones.
    """
    state, post, revision = writer.state, record.seq, record.current[MAIN_TEXT]
    action = waiting_action_of(state, character, post)
    if action is None or action.passed:
        return ""
    declared, text = record.prose.text(action.prose), now.document.source
    earlier = record.source(revision)
    words_before, words = as_free_text(earlier), as_free_text(text)
    is_the_post = declared == words_before and (
        action.is_free_text or has_a_read_move(state, action, declared)
    )
    is_accepted_post = action.by != member
    is_reworded = (is_the_post or is_accepted_post) and words != words_before
    has_same_secrets = secrets_in(now.document, now.audiences) == secrets_in(
        read_revision(record, revision), revision.audiences
    )
    if has_same_secrets and not is_reworded:
        return ""
    if not may_choose(state, character, post, record.head.turn):
        return f"Turn {state.turn.number} has closed, so this post's action stays as it was."
    if is_reworded and not words:
        return drop_action_of(writer, member, character, post)
    reading = FOR_THE_GM if is_the_post or is_reworded else declared
    chosen = chosen_action(state, member, character, text, now.audiences, None, reading)
    audience = shared(chosen.audience, action.audience)
    if (chosen.text, audience) == (declared, action.audience):
        return ""
    return declare(writer, member, character, replace(chosen, audience=audience), post)


def drop_action_of(writer: Writer, member: int | None, character: int | None, post: int) -> str:
    """Withdraws the post's action, if it has one that is not yet locked into a closed turn."""
    state = writer.state
    if character is None or waiting_action_of(writer.state, character, post) is None:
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


def where_action_went(writer: Writer, character: int) -> str:
    """Returns a message that tells the player which turn their action went into."""
    state = writer.state
    name, turn = state.characters[character].name, state.turn.number
    if state.in_free_play(state.characters[character]):
        return f"{name}'s action waits for the GM." if state.waiting_action(character) else ""
    if late := state.late_actions.get(character):
        kept = f" The earlier one stands for turn {turn}." if character in state.actions else ""
        what = "pass" if late.passed else "action"
        return f"Turn {turn} has closed, so {name}'s {what} goes to turn {turn + 1}.{kept}"
    if state.actions[character].passed:
        return f"{name} passes turn {turn}."
    return f"{name}'s action is in for turn {turn}."
