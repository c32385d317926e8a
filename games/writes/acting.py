"""Opens a campaign's log for a user, checking under the lock that they may read it."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.http import Http404

from accounts.models import User
from engine.commands.campaign import AdoptNewOptions
from engine.commands.wording import NoteWording
from engine.state import changes_game
from games.models import Member
from games.pacing.clock import keep_time
from games.pacing.waitlist import move_up, seats_left
from games.reads.reader import NO_CAMPAIGN, may_read
from games.store.writer import Writer, appending
from games.writes.worker_calls import redraft


@contextmanager
def writing(campaign_id: int, user: User | None = None, *, even_archived: bool = False) -> Iterator[Writer]:
    """A change to the game may free a seat, start or stop the clock, or overtake a closed turn's draft.

    An archived campaign is refused here. `even_archived` is for moderation, erasure and reopening.
    """
    with appending(campaign_id) as writer:
        if user and not may_read(writer.state, writer.roster.number_of(user)):
            raise Http404(NO_CAMPAIGN)
        writer.do(AdoptNewOptions())
        writer.do(NoteWording())
        before = writer.state
        yield writer
        if not before.ruleset or not changes_game(before, writer.state):
            return
        if seats_left(writer.state) > seats_left(before) or writer.state.is_running > before.is_running:
            move_up(writer)
        keep_time(writer, before)
        if writer.state.turn.phase == "closed":
            redraft(writer.campaign)


@contextmanager
def acting(
    user: User, campaign_id: int, *, even_archived: bool = False
) -> Iterator[tuple[Writer, int | None]]:
    """Gives the writer, and the user's member number if they have one."""
    with writing(campaign_id, user, even_archived=even_archived) as writer:
        member = writer.roster.number_of(user)
        if member is not None and writer.state.is_gm(member):
            _note_active(writer.roster.members[member], writer.now)
        yield writer, member


def _note_active(gm: Member, now: datetime) -> None:
    if now - gm.active_at > timedelta(hours=1):
        Member.objects.filter(pk=gm.pk).update(active_at=now)
