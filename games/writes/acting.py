"""Opens a campaign's log for a user, checking under the lock that they may read it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.http import Http404

from accounts.models import User
from games.reads.reader import NO_CAMPAIGN, may_read
from games.store.writer import Writer, appending
from games.writes.worker_calls import redraft


@contextmanager
def writing(campaign_id: int) -> Iterator[Writer]:
    """A change to the game overtakes a closed turn's draft, so a new one is asked for."""
    with appending(campaign_id) as writer:
        before = writer.campaign.game_seq
        yield writer
        if writer.campaign.game_seq != before and writer.state.turn.phase == "closed":
            redraft(writer.campaign)


@contextmanager
def acting(user: User, campaign_id: int) -> Iterator[tuple[Writer, int | None]]:
    """Gives the writer, and the user's member number if they have one."""
    with writing(campaign_id) as writer:
        member = writer.roster.number_of(user)
        if not may_read(writer.state, member):
            raise Http404(NO_CAMPAIGN)
        yield writer, member
