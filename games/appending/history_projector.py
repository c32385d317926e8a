"""Projects what the pages that look back need: what each retcon undid, and each change to a sheet."""

from collections.abc import Callable
from functools import partial

from django.db.models import Exists, OuterRef, Q
from django.db.models.functions import Greatest

from engine.events.history import Retconned
from engine.events.turn import ActionDeclared, ActionTaken, ActionWithdrawn
from engine.history.figures import differences
from engine.world.state import State
from engine.world.thread_access import in_character_threads
from games.appending.inserting import insert_rows
from games.models import FigureChange, Post, Retcon, Snapshot
from games.models.audience import column
from games.store.logged_events import LoggedEvent


class HistoryProjector:
    def __init__(self, campaign_id: int) -> None:
        self._campaign_id = campaign_id
        self._changes: list[FigureChange] = []
        # In the log's order, each marks posts as undone or as standing again.
        self._markings: list[Callable[[], None]] = []

    def feed(self, entry: LoggedEvent, before: State, after: State) -> None:
        event, post = entry.body.event, entry.body.post
        if isinstance(event, Retconned):
            assert post is not None
            retcon = Retcon(
                campaign_id=self._campaign_id,
                post=post,
                after=event.after,
                turn=event.turn,
                turn_in_play=before.turn.number,
            )
            self._markings.append(partial(_mark_undone, retcon, in_character_threads(before)))
        elif isinstance(event, ActionDeclared | ActionWithdrawn | ActionTaken):
            if before.furthest_undone:
                self._follow_action(entry.seq, event, before)
        elif after.characters is not before.characters:
            self._note_changes(entry, before, after)

    def _follow_action(
        self, seq: int, event: ActionDeclared | ActionWithdrawn | ActionTaken, before: State
    ) -> None:
        """Marks an undone post as standing while its action is declared again, and once it is taken."""
        if before.turn.number > before.furthest_undone + 1:
            return
        action = None if isinstance(event, ActionWithdrawn) else event.action
        if not isinstance(event, ActionTaken):
            character = event.character if isinstance(event, ActionWithdrawn) else event.action.character
            old = (before.late_actions if event.late else before.actions).get(character)
            if old and old.post:
                self._markings.append(partial(_mark_undone_again, self._campaign_id, old.post, seq))
        if action and action.post:
            self._markings.append(partial(_mark_standing, self._campaign_id, action.post, seq))

    def _note_changes(self, entry: LoggedEvent, before: State, after: State) -> None:
        for key, sheet in after.characters.items():
            # An outline stands in the state only until the next event, which is the GM's whole sheet.
            if (old := before.characters.get(key, sheet)) is not sheet and old.health is sheet.health is None:
                self._changes += (
                    FigureChange(
                        campaign_id=self._campaign_id,
                        character=key,
                        figure=each.figure,
                        seq=entry.seq,
                        turn=after.turn.number,
                        post=entry.body.post,
                        audience=column(entry.body.audience),
                        before=each.before,
                        after=each.after,
                    )
                    for each in differences(old, sheet)
                )

    def save(self) -> None:
        """Stores the changes. The posts and snapshots must be stored first, for a retcon to mark."""
        insert_rows(FigureChange, self._changes)
        for mark in self._markings:
            mark()
        self._changes, self._markings = [], []


def _mark_undone(retcon: Retcon, threads: list[str]) -> None:
    """Marks snapshots and the posts of `threads` as undone, except retcons' own and the news of seats."""
    retcon.save(force_insert=True)
    span = {
        "campaign": retcon.campaign_id,
        "seq__gt": retcon.after,
        "seq__lt": retcon.post,
        "undone_by": None,
    }
    Snapshot.objects.filter(**span).update(undone_by=retcon.post)
    posts, seat_news = Post.objects.filter(**span, thread__in=threads), Q(author=None, is_turn=False)
    # Seats are kept, and the retcon announces any that it changes. Their news goes into the reopened turn.
    posts.filter(seat_news).update(turn=retcon.turn + 1)
    posts.exclude(seat_news).exclude(
        seq__in=Retcon.objects.filter(campaign=retcon.campaign_id).values("post")
    ).update(undone_by=retcon.post, changed_seq=Greatest("changed_seq", retcon.post))
    # A post whose action was put back lies before the turns that it now belongs to.
    earlier = Retcon.objects.filter(
        campaign=retcon.campaign_id, after__lt=OuterRef("seq"), post__gt=OuterRef("seq")
    )
    Post.objects.filter(
        Exists(earlier), campaign=retcon.campaign_id, turn__gt=retcon.turn, undone_by=None
    ).exclude(character=None).update(undone_by=retcon.post, changed_seq=Greatest("changed_seq", retcon.post))


def _mark_standing(campaign_id: int, post: int, seq: int) -> None:
    undone = Post.objects.filter(campaign=campaign_id, seq=post).exclude(undone_by=None)
    undone.update(undone_by=None, changed_seq=Greatest("changed_seq", seq))


def _mark_undone_again(campaign_id: int, post: int, seq: int) -> None:
    """Marks a post as undone again, if a retcon covers it."""
    covering = Retcon.objects.filter(campaign=campaign_id, after__lt=post, post__gt=post).order_by("post")
    if retcon := covering.first():
        row = Post.objects.filter(campaign=campaign_id, seq=post)
        row.update(undone_by=retcon.post, changed_seq=Greatest("changed_seq", seq))
