"""Going back to the end of an earlier turn, and offering the undone actions again."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain

from accounts.models import User
from engine.commands.retcon import Retcon
from engine.commands.turn import DeclareAction
from engine.events import Fact, fold
from engine.events.forum import PostWritten
from engine.history.contrast import contrast
from engine.history.preparation import prepared_since
from engine.history.renaming.typed_actions import words_for
from engine.history.timeline import rewind
from engine.history.writes import writes_in
from engine.refusal import OutOfTurn, Refusal
from engine.world.audience import EVERYONE
from engine.world.permissions import controlled, require_gm, require_running
from engine.world.state import State
from engine.world.thread import GAME
from games.appending.notices import raise_notices
from games.appending.writer import Writer
from games.broker.hints import hint_after_commit
from games.composing.composition import Composition, compose
from games.models import Desk, Event, Notice, Snapshot, StandingOrder
from games.models.pacing import schedule_of
from games.models.snapshots import state_at
from games.pacing import clock
from games.pacing.absence import between_turns
from games.store.logged_events import in_batches, read_events, renames_since
from games.store.undone import UndoneAction, undone_actions, undone_narration
from games.writes.acting import acting, acting_as_gm
from games.writes.desk import at_desk
from games.writes.narration import narrate_stages
from games.writes.post_actions import where_action_went
from games.writes.post_text import PostText
from games.writes.unused_work import hand_back_work


def retcon(
    user: User,
    campaign_id: int,
    turn: int,
    reason: str,
    *,
    keep_actions: bool = False,
    ask: Callable[[list[str]], None] | None = None,
) -> int:
    """Goes back to the end of `turn`, and gives the post that says so.

    `ask` is given what would change, in words, before anything does. It may raise to stop the retcon.
    """
    with acting_as_gm(user, campaign_id, "go back to an earlier turn", rate="post") as (writer, member):
        require_running(writer.state)
        after, words = _end_of(writer, turn), _read_reason(writer, member, reason)
        then = state_at(campaign_id, after)
        command = Retcon(
            member,
            turn,
            after,
            then,
            _prepared(writer, then, after),
            writer.seeds,
            renames_since(writer.campaign.pk, after),
        )
        retconned, *mending = command.decide(writer.state)
        if ask:
            result = fold(rewind(writer.state, then, turn), mending)
            names = {each: writer.roster.name_of(each) for each in result.members}
            ask([*contrast(writer.state, result, then, names), *_other_effects(writer, turn, keep_actions)])
        _drop_desk(writer)
        post = writer.next_seq
        writer.append([Fact(PostWritten(member, GAME, turn + 1), EVERYONE)], post)
        PostText(writer, post).write(words)
        writer.append([retconned], post)
        writer.append(mending)
        _reopen_turn(writer, turn + 1)
        _repeat_stage_narration(writer, after)
        writer.save()
        for undone in undone_actions(campaign_id, writer.state) if keep_actions else ():
            with suppress(Refusal):
                _declare(writer, writer.state.characters[undone.action.character].member or member, undone)
        others = (each for each in writer.state.members if writer.state.has_joined(each) and each != member)
        text = f"The GM has gone back, and turn {turn + 1} is open again."
        raise_notices(writer, Notice.Kind.TURN, others, text=text)
        return post


def offer_again(user: User, campaign_id: int, character: int) -> str:
    """Declares again the character's undone action for this turn, and returns a message for the player."""
    with acting(user, campaign_id, rate="post") as (writer, member):
        name = controlled(writer.state, member, character).name
        for undone in undone_actions(campaign_id, writer.state):
            if undone.action.character == character and writer.state.reader(member).sees(
                undone.action.audience
            ):
                _declare(writer, member, undone)
                return where_action_went(writer, character)
        raise Refusal(f"{name} has no undone action for turn {writer.state.turn.number}.")


def narrate_again(user: User, campaign_id: int, turn: int) -> None:
    """Adds the turn's undone narration to the desk, after whatever is written there."""
    with at_desk(user, campaign_id, turn) as (writer, desk):
        require_gm(writer.state, desk.poster, "use an undone narration again")
        narrator = writer.state.viewer(desk.poster)
        texts = desk.narration(narrator)
        for section, text in undone_narration(campaign_id, writer.state).items():
            if text not in texts.get(section, ""):
                texts[section] = f"{texts.get(section, '')}\n\n{text}".lstrip()
        desk.keep_narration(narrator, texts)


def _declare(writer: Writer, member: int | None, undone: UndoneAction) -> None:
    """Declares an undone action from its words, since the move may now differ or be impossible."""
    old = undone.action
    words = words_for(writer.state, old, undone.text)
    writer.do(DeclareAction(member, old.character, words, old.prose, old.post, old.audience))


def _end_of(writer: Writer, turn: int) -> int:
    """Returns the seq at which `turn` ended. The turn before the first ends as the first closes."""
    standing = Snapshot.objects.filter(campaign=writer.campaign, undone_by=None).values_list(
        "seq", "turn_seq"
    )
    if found := standing.filter(turn=turn).first():
        return found[0]
    now = writer.state.turn.number
    first = standing.order_by("turn").values_list("turn", "turn_seq").first() or (
        now,
        writer.campaign.turn_seq,
    )
    if turn != first[0] - 1:
        raise Refusal(f"Choose a turn from {first[0] - 1} to {now - 1}. Turn {now} is in play.")
    closings = Event.objects.filter(campaign=writer.campaign, seq__gt=first[1], type="turn_closed")
    if closed := closings.order_by("seq").values_list("seq", flat=True).first():
        return closed
    raise OutOfTurn(f"Turn {now} is the first and is still open, so there is nothing to undo.")


def _prepared(writer: Writer, then: State, after: int) -> State:
    writer.save()
    campaign = writer.campaign
    log = chain.from_iterable(in_batches(campaign.pk, after, campaign.seq))
    return prepared_since(then, writes_in(then, log, partial(state_at, campaign.pk)))


def _read_reason(writer: Writer, member: int, reason: str) -> Composition:
    composition = compose(reason, writer.addressees(member), member, EVERYONE)
    if not composition.document.parts:
        raise Refusal("Give the table a reason for going back.")
    return composition


def _other_effects(writer: Writer, turn: int, keep_actions: bool) -> Iterator[str]:
    if Desk.objects.filter(campaign=writer.campaign).exists():
        yield "The desk's draft is dropped. Its narration and rulings go to their writer's composer."
    if keep_actions:
        yield f"The actions of turn {turn + 1} are put back in, unless they are now impossible."
    yield "Your reason is posted, and the members are told. A retcon cannot be undone."


def _drop_desk(writer: Writer) -> None:
    for desk in Desk.objects.filter(campaign=writer.campaign):
        hand_back_work(writer, desk)
        desk.delete()
        hint_after_commit(writer.campaign.pk, "desk")


def _reopen_turn(writer: Writer, number: int) -> None:
    """Opens the turn again with new seeds and a new deadline."""
    campaign = writer.campaign
    StandingOrder.objects.filter(campaign=campaign).exclude(character__in=writer.state.characters).delete()
    between_turns(writer)
    writer.open_turn(number)
    if schedule := schedule_of(campaign):
        schedule.idle_turns, schedule.ready_at = 0, None
        clock.restart_deadline(writer)


def _repeat_stage_narration(writer: Writer, after: int) -> None:
    """Posts again the narration of a stage that began as the turn ended, which the retcon undid."""
    log = Event.objects.filter(campaign=writer.campaign)
    begun = log.filter(type="stage_begun", post__in=log.filter(seq=after).values("post"))
    narrate_stages(writer, (each.body.fact for each in read_events(begun)))
