"""What the GM does to one action outside a draft: give it to an NPC, send it back, or resolve it now."""

import secrets

from accounts.models import User
from engine.audience import only
from engine.commands import decide
from engine.commands.command import require_gm
from engine.commands.turn import DeclareAction, ResolveNow, SendBack
from engine.events import Fact
from engine.events.forum import MAIN_TEXT, PostWritten
from engine.events.turn import ActionTaken
from engine.limits import at_most
from engine.refusal import Refusal
from games import limits, markup
from games.models import Notice
from games.notices.raising import raise_notices
from games.store.writer import Writer
from games.typed_rulings import RulingsReader, TypedRuling
from games.writes.acting import acting
from games.writes.characters import where_action_went
from games.writes.composition import bare_action
from games.writes.turn_post import write_outcome


def give_action(user: User, campaign_id: int, character: int, text: str) -> str:
    """For an NPC, with no post: players learn of it when it runs."""
    with acting(user, campaign_id) as (writer, member):
        require_gm(writer.state, member, "give an NPC an action")
        return declare_for_npc(writer, member, character, text)


def declare_for_npc(writer: Writer, gm: int | None, character: int, text: str) -> str:
    npc, text = writer.state.character(character), _one_text(bare_action(text, "An NPC's action"), "action")
    if not npc.is_npc:
        raise Refusal(f"{npc.name} is a player's character. Post as {npc.name} in the thread instead.")
    writer.do(DeclareAction(gm, character, text, writer.keep_prose(text, npc.audience, None)))
    return where_action_went(writer, character)


def send_back(user: User, campaign_id: int, character: int, question: str) -> str:
    """Whispers the question to the player, who may then replace the action even in a closed turn."""
    with acting(user, campaign_id) as (writer, member):
        require_gm(writer.state, member, "send an action back")
        asked, question = writer.state.character(character), _one_text(question, "question")
        audience = only([asked.member])
        digest = writer.keep_prose(question, audience, writer.next_seq)
        facts = decide(writer.state, SendBack(member, character, digest))
        text = f"[b]A question about {markup.literal(asked.name)}'s action:[/b] {question}"
        head = PostWritten(member, "game", writer.state.turn.number)
        write_outcome(writer, head, audience, {MAIN_TEXT: text}, facts, {})
        return f"{asked.name}'s player has your question, and may replace the action."


def take_question_back(user: User, campaign_id: int, character: int) -> None:
    with acting(user, campaign_id) as (writer, member):
        writer.do(SendBack(member, character, None))


def resolve_now(user: User, campaign_id: int, character: int, typed: TypedRuling, narration: str = "") -> int:
    """For an action that waits in a free-play scene. Gives the id of the post that tells it."""
    with acting(user, campaign_id) as (writer, member):
        require_gm(writer.state, member, "resolve an action")
        reader = RulingsReader(writer.state, secrets.token_bytes(32))
        ruling = reader.ruling(character, typed)
        facts: list[Fact] = decide(
            writer.state, ResolveNow(member, character, writer.seeds, writer.next_seq, ruling)
        )
        audience = next(fact.audience for fact in facts if isinstance(fact.event, ActionTaken))
        head = PostWritten(member, "game", writer.state.turn.number)
        post = write_outcome(writer, head, audience, {MAIN_TEXT: narration}, facts, reader.prose)
        player = writer.state.characters[character].member
        raise_notices(writer, Notice.Kind.MENTION, [player] if player and player != member else [], post=post)
        return post


def _one_text(text: str, what: str) -> str:
    text = markup.tidy(text)
    if not text:
        raise Refusal(f"Type the {what} first.")
    at_most(len(text), limits.ACTION_CHARACTERS, f"characters in the {what}")
    return text
