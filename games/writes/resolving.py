"""The worker's side of a turn: drafting it and publishing it. Right however many times it runs."""

import logging
from collections.abc import Mapping
from datetime import timedelta

from engine.audience import EVERYONE
from engine.commands.turn import PublishTurn
from engine.commands.wording import NoteDerived
from engine.events.forum import PostWritten
from engine.refusal import Refusal
from engine.resolution import resolve
from engine.state import Digest
from games.live.hints import hint_after_commit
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
from games.writes.turn_post import write_outcome

logger = logging.getLogger(__name__)

MAX_FAILURES = 5
SET_ASIDE = "The turn could not be resolved because of a fault in Turnpost. The site's log has the details."


def work_on_turn(campaign_id: int, turn_seq: int) -> None:
    try:
        with writing(campaign_id) as writer:
            desk = _waiting_desk(campaign_id, turn_seq)
            if desk is not None:
                _work(writer, desk)
    except Refusal as refusal:
        _note_failure(campaign_id, turn_seq, str(refusal))
    except Exception:
        logger.exception("The turn opened at %s in campaign %s failed.", turn_seq, campaign_id)
        _note_failure(campaign_id, turn_seq, None)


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
    _rest(desk)


def _publish(writer: Writer, desk: Desk, steps: Mapping[Digest, StepProse]) -> None:
    """Appends exactly the facts of the draft, under a post that holds the narration."""
    number = writer.state.turn.number
    head = PostWritten(desk.poster, "game", number, is_turn=True)
    narrator = writer.state.viewer(desk.poster)
    post = write_outcome(writer, head, EVERYONE, desk.narration(narrator), read_draft(desk.draft), steps)
    desk.keep_narration(narrator, {})
    hand_back_narration(writer, desk)
    writer.do(NoteDerived(), post)
    writer.do(PublishTurn(desk.poster, writer.seeds), post)
    between_turns(writer)
    writer.open_turn(number + 1)
    desk.delete()


def hand_back_narration(writer: Writer, desk: Desk) -> None:
    """What others wrote for a turn that went out without them is put in their composer."""
    for member in writer.roster.members.values():
        narrator = writer.state.viewer(member.number)
        if (texts := desk.narration(narrator)) and member.user:
            add_to_unsent(member.user, desk.campaign_id, "game", "\n\n".join(texts.values()))
            desk.keep_narration(narrator, {})


def _rest(desk: Desk) -> None:
    desk.wanted, desk.due_at = Desk.Wanted.NOTHING, None
    desk.save()
    hint_after_commit(desk.campaign_id, "desk")


def _note_failure(campaign_id: int, turn_seq: int, refusal: str | None) -> None:
    """A refusal would only repeat, so it goes to the poster at once. A fault gets a few more tries."""
    with appending(campaign_id) as writer:
        desk = _waiting_desk(campaign_id, turn_seq)
        if desk is None:
            return
        desk.failures += 1
        if refusal or desk.failures >= MAX_FAILURES:
            desk.problem = refusal or SET_ASIDE
            notify(
                writer,
                "desk",
                writer.state.gms(),
                f"Turn {writer.state.turn.number} is stuck. Its desk says why.",
            )
            _rest(desk)
        else:
            desk.due_at = writer.now + timedelta(seconds=2**desk.failures)
            desk.save()
