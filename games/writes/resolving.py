"""The worker's task of drafting and publishing a turn. It is safe to run more than once."""

from collections.abc import Mapping

from engine.commands.resolution import resolve
from engine.commands.turn import PublishTurn
from engine.commands.wording import NoteDerived
from engine.events import Fact, log
from engine.events.forum import PostWritten
from engine.events.turn import ActionTaken
from engine.refusal import Refusal
from engine.world.audience import EVERYONE
from engine.world.prose import Digest
from engine.world.thread import GAME
from games.appending.notices import notify
from games.appending.writer import Writer, appending
from games.broker.worker_calls import clear_desk_request
from games.composing.typed_rulings import RulingsReader, StepProse, TypedRulings, decode_rulings
from games.models import Desk
from games.pacing.absence import between_turns
from games.pacing.misses import settle_misses
from games.store.drafts import read_draft, write_draft
from games.writes import quota
from games.writes.acting import writing
from games.writes.desk import BAD_RULING, OVERTAKEN
from games.writes.narration import narrate_stages
from games.writes.task_failures import TURN, attempt
from games.writes.turn_post import write_outcome
from games.writes.unused_work import carry_over, hand_back_work, set_stale_rulings_aside, take_waiting_work


def work_on_turn(campaign_id: int, turn_seq: int, *, swept: bool = False) -> None:
    def work() -> None:
        try:
            with writing(campaign_id) as writer:
                if desk := _waiting_desk(campaign_id, turn_seq):
                    _work(writer, desk)
        except Refusal as refusal:
            _note_refusal(campaign_id, turn_seq, refusal)

    attempt(TURN, campaign_id, work, swept=swept)


def _waiting_desk(campaign_id: int, turn_seq: int) -> Desk | None:
    return Desk.objects.filter(campaign_id=campaign_id, turn_seq=turn_seq, due_at__isnull=False).first()


def _work(writer: Writer, desk: Desk) -> None:
    campaign = writer.campaign
    if writer.state.turn.phase == "open":
        # It only holds what was carried over, and an open turn's dice are not to be seen.
        clear_desk_request(desk)
        return
    set_stale_rulings_aside(writer, desk)
    key, state = desk.key(campaign), writer.state
    reader = RulingsReader(state, bytes(desk.salt))
    rulings = reader.read(decode_rulings(desk.rulings))
    facts = None if desk.draft_key == key else resolve(state, writer.seeds, desk.poster, rulings)
    if desk.wanted == Desk.Wanted.PUBLISH:
        if desk.approved_key not in ("", key):
            desk.problem = OVERTAKEN
        elif reader.problems:
            desk.problem = BAD_RULING
        else:
            _publish(writer, desk, read_draft(desk.draft) if facts is None else facts, reader.prose)
            return
        if desk.poster is None:
            notify(writer, "desk", state.gms(), f"Autopilot has stopped. {desk.problem}")
    if facts is not None:
        desk.draft, desk.draft_key = write_draft(facts, writer.now), key
    clear_desk_request(desk)


def publish_unattended(writer: Writer) -> None:
    """Resolves and publishes a closed turn that has no desk, and so no poster, ruling or narration."""
    facts = resolve(writer.state, writer.seeds, None)
    _end_turn(writer, None, _write_turn_post(writer, None, {}, facts, {}), facts)


def _publish(writer: Writer, desk: Desk, facts: list[Fact], steps: Mapping[Digest, StepProse]) -> None:
    """Appends exactly the facts of the draft, under a post that holds the narration."""
    closed, narrator = writer.state, writer.state.viewer(desk.poster)
    following = take_waiting_work(closed, desk)
    narration = desk.narration(narrator)
    post = _write_turn_post(writer, desk.poster, narration, facts, steps)
    # A row that has gone out of its narrator's sight has no section.
    unseen = (fact.event for fact in facts if not narrator.sees(fact.audience))
    unused = {event.action.character for event in unseen if isinstance(event, ActionTaken)}
    desk.keep_narration(narrator, {key: narration[key] for key in unused & narration.keys()})
    desk.rulings = log.encode(TypedRulings())
    hand_back_work(writer, desk)
    _end_turn(writer, desk.poster, post, facts)
    if desk.poster and (user_id := writer.roster.members[desk.poster].user_id):
        # It was theirs to close the turn, so it is too late to refuse.
        quota.count(user_id, writer.event_bytes + writer.text_bytes)
    desk.delete()
    if following:
        carry_over(writer, following, closed)


def _write_turn_post(
    writer: Writer,
    poster: int | None,
    narration: Mapping[int, str],
    facts: list[Fact],
    steps: Mapping[Digest, StepProse],
) -> int:
    settle_misses(writer, poster, facts)
    head = PostWritten(poster, GAME, writer.state.turn.number, is_turn=True)
    return write_outcome(writer, head, EVERYONE, narration, facts, steps)


def _end_turn(writer: Writer, poster: int | None, post: int, facts: list[Fact]) -> None:
    """Marks the turn as published under its post, and opens the next."""
    number = writer.state.turn.number
    writer.do(NoteDerived(), post)
    writer.do(PublishTurn(poster, writer.seeds), post)
    between_turns(writer)
    writer.open_turn(number + 1)
    narrate_stages(writer, facts)


def _note_refusal(campaign_id: int, turn_seq: int, refusal: Refusal) -> None:
    """Shows a refusal on the desk and stops, because a retry would be refused too."""
    with appending(campaign_id) as writer:
        if desk := _waiting_desk(campaign_id, turn_seq):
            desk.problem = str(refusal)
            state = writer.state
            notify(writer, "desk", state.gms(), f"Turn {state.turn.number} is stuck. Its desk says why.")
            clear_desk_request(desk)
