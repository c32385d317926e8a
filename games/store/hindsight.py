"""Projects what the pages that look back need: what each retcon undid, and each change to a sheet."""

from itertools import chain, compress, repeat
from operator import is_not

from django.db.models.functions import Greatest

from engine.events.history import Retconned
from engine.history.figures import differences
from engine.state import State
from games.models import FigureChange, Post, Retcon, Snapshot
from games.models.audience import column
from games.store.entries import Entry
from games.store.rows import Batch, Columns


class Hindsight:
    def __init__(self, campaign_id: int) -> None:
        self._campaign_id = campaign_id
        self._changes: list[Columns] = []
        self._retcons: list[Retcon] = []

    def feed(self, entry: Entry, before: State, after: State) -> None:
        event, post = entry.body.event, entry.body.post
        if isinstance(event, Retconned):
            assert post is not None
            self._retcons.append(
                Retcon(
                    campaign_id=self._campaign_id,
                    post=post,
                    after=event.after,
                    turn=event.turn,
                    turn_in_play=before.turn.number,
                )
            )
        elif after.characters is not before.characters:
            self._note_changes(entry, before, after)

    def _note_changes(self, entry: Entry, before: State, after: State) -> None:
        sheets, earlier = after.characters.values(), chain(before.characters.values(), repeat(None))
        # It runs for each event, over every character there has been, so the search is left to C.
        for sheet in compress(sheets, map(is_not, sheets, earlier)):
            if (old := before.characters.get(sheet.id, sheet)) is not sheet:
                self._changes += (
                    {
                        "campaign_id": self._campaign_id,
                        "character": sheet.id,
                        "figure": each.figure,
                        "seq": entry.seq,
                        "turn": after.turn.number,
                        "post": entry.body.post,
                        "audience": column(entry.body.audience),
                        "before": each.before,
                        "after": each.after,
                    }
                    for each in differences(old, sheet)
                )

    def save(self, batch: Batch) -> None:
        """Call it once the posts and snapshots are in the batch, so that a retcon can mark them."""
        batch.add(FigureChange, self._changes)
        for retcon in self._retcons:
            batch.send()
            _mark_undone(retcon)
        self._changes, self._retcons = [], []


def _mark_undone(retcon: Retcon) -> None:
    """What is undone twice belongs to the first retcon. The post of a retcon is never undone."""
    retcon.save(force_insert=True)
    span = {
        "campaign": retcon.campaign_id,
        "seq__gt": retcon.after,
        "seq__lt": retcon.post,
        "undone_by": None,
    }
    Snapshot.objects.filter(**span).update(undone_by=retcon.post)
    Post.objects.filter(**span, thread="game").exclude(
        seq__in=Retcon.objects.filter(campaign=retcon.campaign_id).values("post")
    ).update(undone_by=retcon.post, changed_seq=Greatest("changed_seq", retcon.post))
