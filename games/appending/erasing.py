"""Takes a name out of the stored log. Nothing else ever changes an event."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

import pgtrigger

from engine.events import Fact, log
from engine.events.names import NameErased
from engine.events.skeleton import skeleton_salt
from engine.history.renaming.erasing import erased_from, may_hold
from engine.history.renaming.replacement import Replacement
from engine.refusal import Refusal
from engine.world.audience import Audience
from games.appending.projector import rebuild
from games.appending.writer import appending
from games.models import Event
from games.models.shelves import StoredShelf
from games.store.logged_events import rows_that_may_hold

EVENTS_IN_A_NOTE = 500


def erase_from_log(campaign_id: int, by: int | None, change: Replacement) -> int:
    """Replaces a name in the log, and gives how many events it altered. Each keeps its first hash."""
    with appending(campaign_id) as writer:
        campaign, expected = writer.campaign, change.in_struct(writer.state)
        altered = [row for row in rows_that_may_hold(campaign, change.old) if _alter(row, change)]
        with pgtrigger.ignore("games.Event:append_only"):
            for row in altered:
                same = Event.objects.filter(campaign=campaign, seq=row.seq)
                same.update(body=row.body, salt=row.salt, first_inner=row.first_inner)
        writer.append(_notes(by, altered))
        writer.save()
        # The writer's own state is out of date from here on.
        try:
            rebuild(campaign)
            is_same_game = campaign.state == expected
        except LookupError:
            is_same_game = False
        if not is_same_game:
            raise Refusal(f"Something else was once called {change.new}, and would be mixed up with this.")
        shelves = StoredShelf.objects.filter(campaign=campaign).values_list("key", "text")
        stale = [key for key, text in shelves.iterator() if _is_on_shelf(text, change)]
        StoredShelf.objects.filter(key__in=stale).delete()
    return len(altered)


def _alter(row: Event, change: Replacement) -> bool:
    body = erased_from(row.body, change)
    if body == row.body:
        return False
    if row.first_inner is None:
        row.first_inner, row.salt = row.inner, skeleton_salt(bytes(row.salt))
    row.body = body
    return True


def _notes(by: int | None, altered: list[Event]) -> Iterator[Fact]:
    """Yields the erasure's events, by audience, so that nobody learns of an event they cannot see."""
    digests: dict[Audience, dict[int, str]] = defaultdict(dict)
    for row in altered:
        digests[row.shown_to][row.seq] = log.salted(bytes(row.salt), row.body).hex()
    for audience, each in digests.items():
        left = iter(each.items())
        while some := dict(islice(left, EVENTS_IN_A_NOTE)):
            yield Fact(NameErased(by, some), audience)


def _is_on_shelf(text: str, change: Replacement) -> bool:
    return may_hold(text, change.old) and change.in_struct(shelf := log.read_shelf(text)) is not shelf
