"""The worker's side of a turn: drafting it and publishing it. Right however many times it runs."""

from collections.abc import Mapping

from engine.audience import EVERYONE
from engine.commands.turn import PublishTurn
from engine.commands.wording import NoteDerived
from engine.events.forum import PostWritten
from engine.refusal import Refusal
from engine.resolution import resolve
from engine.state import Digest
from games.models import Desk
from games.notices import notify
from games.pacing.absence import between_turns
from games.store.drafts import read_draft, write_draft
from games.store.entries import state_at
from games.store.writer import Writer, appending
from games.typed_rulings import RulingsReader, StepProse, decode_rulings
from games.writes.acting import writing
from games.writes.bookmarks import add_to_unsent
from games.writes.desk import BAD_RULING, OVERTAKEN
from games.writes.narration import narrate_stages
from games.writes.setbacks import TURN, attempt
from games.writes.turn_post import write_outcome
from games.writes.worker_calls import rest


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
    key, state = desk.key(campaign), state_at(campaign.pk, campaign.seq)
    reader = RulingsReader(state, bytes(desk.salt))
    rulings = reader.read(decode_rulings(desk.rulings))
    if desk.draft_key != key:
        desk.draft = write_draft(resolve(state, writer.seeds, desk.poster, rulings), writer.now)
        desk.draft_key = key
    if desk.wanted == Desk.Wanted.PUBLISH:
        desk.problem = OVERTAKEN if desk.approved_key not in ("", key) else BAD_RULING * bool(reader.problems)
        if not desk.problem:
            _publish(writer, desk, reader.prose)
            return
        if desk.poster is None:
            notify(writer, "desk", state.gms(), f"Autopilot has stopped. {desk.problem}")
    rest(desk)


def _publish(writer: Writer, desk: Desk, steps: Mapping[Digest, StepProse]) -> None:
    """Appends exactly the facts of the draft, under a post that holds the narration."""
    number = writer.state.turn.number
    head = PostWritten(desk.poster, "game", number, is_turn=True)
    narrator = writer.state.viewer(desk.poster)
    facts = read_draft(desk.draft)
    post = write_outcome(writer, head, EVERYONE, desk.narration(narrator), facts, steps)
    desk.keep_narration(narrator, {})
    hand_back_narration(writer, desk)
    writer.do(NoteDerived(), post)
    writer.do(PublishTurn(desk.poster, writer.seeds), post)
    between_turns(writer)
    writer.open_turn(number + 1)
    narrate_stages(writer, facts)
    desk.delete()


def hand_back_narration(writer: Writer, desk: Desk) -> None:
    """What others wrote for a turn that went out without them is put in their composer."""
    for member in writer.roster.members.values():
        narrator = writer.state.viewer(member.number)
        if (texts := desk.narration(narrator)) and member.user:
            add_to_unsent(member.user, desk.campaign_id, "game", "\n\n".join(texts.values()))
            desk.keep_narration(narrator, {})


def _note_refusal(campaign_id: int, turn_seq: int, refusal: Refusal) -> None:
    """It would only repeat, so it goes to the poster at once."""
    with appending(campaign_id) as writer:
        if desk := _waiting_desk(campaign_id, turn_seq):
            desk.problem = str(refusal)
            state = writer.state
            notify(writer, "desk", state.gms(), f"Turn {state.turn.number} is stuck. Its desk says why.")
            rest(desk)
