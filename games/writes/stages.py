"""Preparing stages, dropping them into the game, and taking one of their choices."""

from collections.abc import Callable

from msgspec.structs import replace

from accounts.models import User
from engine.commands.command import decide, unique_name
from engine.commands.stages import BeginStage, DiscardStage, PrepareStage
from engine.names import tidy_name
from engine.reading.move_writing import write_move
from engine.refusal import OutOfTurn
from engine.world.action import Action
from engine.world.permissions import controlled
from engine.world.prepared import StageEntry
from engine.world.state import State
from games import limits, markup
from games.appending.writer import Writer
from games.composing.choosing import action_to_replace
from games.composing.new_post import NewPost
from games.models import Trial
from games.reads.stages import stage_with_id, written_out
from games.writes.acting import acting
from games.writes.adjustments import editing_world
from games.writes.announcing import Announcement, announce
from games.writes.narration import narrate_stages, store_narration
from games.writes.posts import add_post


def add_stage(user: User, campaign_id: int, stage: StageEntry) -> StageEntry:
    with editing_world(user, campaign_id) as (writer, member):
        stage = replace(stage, name=unique_name(stage.name, "stage", writer.state.screen.plot.stages))
        writer.do(PrepareStage(member, store_narration(writer, stage)))
        return stage


def change_stage(
    user: User, campaign_id: int, stage: int, change: Callable[[StageEntry], StageEntry]
) -> None:
    """Applies `change` to the stage under the lock, so that two GMs' changes are both kept."""
    with editing_world(user, campaign_id) as (writer, member):
        kept = stage_with_id(writer.state, stage)
        old = written_out(campaign_id, kept)
        new = replace(change(old), name=kept.name)
        is_same = new.narration == old.narration
        writer.do(
            PrepareStage(
                member, replace(new, narration=kept.narration) if is_same else store_narration(writer, new)
            )
        )


def discard_stage(user: User, campaign_id: int, stage: int) -> None:
    with editing_world(user, campaign_id) as (writer, member):
        found = stage_with_id(writer.state, stage)
        writer.do(DiscardStage(member, found.name))
        Trial.objects.filter(campaign_id=campaign_id, stage=found.key).delete()


def begin_stage(user: User, campaign_id: int, stage: int, *, again: bool = False) -> Announcement:
    with editing_world(user, campaign_id) as (writer, member):
        found = stage_with_id(writer.state, stage)
        if found.key in writer.state.screen.plot.begun and not again:
            raise OutOfTurn(f"{found.name} has begun already. Begin it again only if you want it twice.")
        facts = decide(writer.state, BeginStage(member, found.name, writer.seeds, writer.next_seq))
        told = announce(writer, member, facts)
        narrate_stages(writer, facts)
        return told


def choose(user: User, campaign_id: int, character: int, label: str, turn: int, move: str = "") -> int:
    """Posts a choice as the action, and returns its post. A label that is not a stage's comes with a `move`.

    `turn` is the one on the page, so a double click plays only one. A choice that stands is not posted again.
    """
    with acting(user, campaign_id, rate="post") as (writer, member):
        state, label = writer.state, tidy_name(label, "choice", limits.ACTION_CHARACTERS)
        actor = controlled(state, member, character)
        _require_still_open(writer, actor.id, turn)
        standing = None if actor.id in state.questions else action_to_replace(state, actor.id)
        if standing and standing.post and _is_the_same(state, standing, label, move):
            return standing.post
        text = f"[action]{markup.literal(label)}[/action]"
        return add_post(writer, user, NewPost(text, character=character, action=move or None)).post


def _is_the_same(state: State, action: Action, label: str, move: str) -> bool:
    return write_move(state, action.move) == move if move and action.move else action.choice == label


def _require_still_open(writer: Writer, character: int, turn: int) -> None:
    if turn != writer.state.turn.number or writer.state.is_late(character):
        raise OutOfTurn(f"Turn {turn} is over. Read what happened, then choose again.")
