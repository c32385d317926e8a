"""Keeps the projections in step with the log. Appending and rebuilding both go through it."""

import math
import time
from typing import Final

from django.db.models import Max

from engine.events.forum import PostErased, PostWritten
from engine.events.history import Retconned
from engine.events.turn import TurnOpened, TurnPublished
from engine.events.wiki import PAGE_THREAD
from engine.history.timeline import advance
from engine.world.state import State, changes_game
from games.appending.history_projector import HistoryProjector
from games.appending.inserting import insert_rows
from games.appending.listing_columns import project_listing
from games.appending.post_rows import PostRows
from games.appending.wiki_index import follow_in_index
from games.broker.worker_calls import queue_after_commit
from games.models import Ballot, Campaign, FigureChange, Fragment, Post, Prose, Retcon, SearchRow, Snapshot
from games.models.snapshots import EVENTS_BETWEEN_STATES, state_at
from games.store.logged_events import LoggedEvent, events_of_post, in_batches
from games.store.post_record import AtHand
from games.store.roster import Roster

# Raise it when the same log would give other projections. The sweep then rebuilds each campaign.
VERSION: Final = 13
STALE: Final = 0


class Projector:
    def __init__(self, campaign: Campaign, state: State, roster: Roster) -> None:
        self.campaign, self.state, self.roster = campaign, state, roster
        # The row as Postgres has it. A rebuild has changed it already, and starts from an empty state.
        self._stored = _columns_of(campaign) if state.ruleset else {}
        self._new_posts: dict[int, tuple[State, list[LoggedEvent]]] = {}
        self._changed_posts: set[int] = set()
        self._erased_posts: list[int] = []
        self._snapshots: list[Snapshot] = []
        self._history = HistoryProjector(campaign.pk)

    def feed(self, entry: LoggedEvent) -> None:
        campaign, body, before = self.campaign, entry.body, self.state
        self.state = advance(before, body.event, self._state_at)
        self._history.feed(entry, before, self.state)
        follow_in_index(campaign, body)
        if changes_game(before, self.state):
            campaign.game_seq = entry.seq
        # So no fold crosses a retcon on its way back to a turn, and each map that ended a turn is stored.
        if isinstance(body.event, Retconned) or self.state.battle_map != before.battle_map:
            campaign.state_due_seq = 0
        match body.event:
            case TurnOpened():
                campaign.turn_seq = entry.seq
            case TurnPublished(number):
                self._note_turn(entry, number)
            case PostWritten(thread=thread):
                self._new_posts[entry.seq] = (before, [])
                campaign.last_posts = {**campaign.last_posts, thread: entry.seq}
                if body.audience is None and thread != PAGE_THREAD:
                    campaign.last_post_at = body.at
            case PostErased():
                assert body.post is not None
                self._erased_posts.append(body.post)
        if body.post in self._new_posts:
            self._new_posts[body.post][1].append(entry)
        elif body.post is not None:
            self._changed_posts.add(body.post)

    def _note_turn(self, entry: LoggedEvent, number: int) -> None:
        campaign = self.campaign
        assert entry.body.post is not None
        snapshot = Snapshot(
            campaign=campaign,
            seq=entry.seq,
            turn_seq=campaign.turn_seq,
            turn=number,
            post=entry.body.post,
            state_json="",
        )
        if entry.seq >= campaign.state_due_seq:
            campaign.set_state(self.state, campaign.pk)
            snapshot.state_json, snapshot.shelf_keys = campaign.state_json, campaign.shelf_keys
            campaign.state_due_seq = entry.seq + EVENTS_BETWEEN_STATES
        self._snapshots.append(snapshot)

    def _state_at(self, seq: int) -> State:
        self._save_snapshots()
        return state_at(self.campaign.pk, seq)

    def _save_snapshots(self) -> None:
        insert_rows(Snapshot, self._snapshots)
        self._snapshots = []

    def save(self, at_hand: AtHand) -> None:
        """Stores the projections, after the events and their prose."""
        campaign, state = self.campaign, self.state
        self._save_snapshots()
        self._save_posts(PostRows(campaign.pk, self.roster, at_hand))
        self._history.save()
        campaign.set_state(state, campaign.pk)
        campaign.title, campaign.ruleset, campaign.turn = state.title, state.ruleset, state.turn.number
        campaign.access, campaign.status = str(state.options["access"]), str(state.options["status"])
        project_listing(campaign, state)
        campaign.projection_version = VERSION
        stored, self._stored = self._stored, _columns_of(campaign)
        changed = [name for name, value in self._stored.items() if (name, value) not in stored.items()]
        campaign.save(update_fields=changed)

    def _save_posts(self, rows: PostRows) -> None:
        campaign = self.campaign
        for before, entries in self._new_posts.values():
            rows.add(before, entries)
        rows.save()
        if self._erased_posts:
            citing = Post.objects.filter(campaign=campaign, cites__overlap=self._erased_posts)
            self._changed_posts.update(citing.values_list("seq", flat=True))
        for post in self._changed_posts:
            row = Post.objects.filter(campaign=campaign, seq=post)
            old = row.first()
            row.delete()
            Fragment.objects.filter(campaign=campaign, post=post).delete()
            SearchRow.objects.filter(campaign=campaign, post=post).delete()
            Ballot.objects.filter(campaign=campaign, post=post).delete()
            rows.add(state_at(campaign.pk, post - 1), events_of_post(campaign.pk, post), old)
        rows.save()
        if self._changed_posts and campaign.vote_turn:
            ballots = Ballot.objects.filter(campaign=campaign)
            campaign.vote_turn = ballots.aggregate(last=Max("turn", default=0))["last"]
        else:
            campaign.vote_turn = max(campaign.vote_turn, rows.last_vote_turn)
        self._new_posts, self._changed_posts, self._erased_posts = {}, set(), []


def _columns_of(campaign: Campaign) -> dict[str, object]:
    """For telling what has changed, so give a column a new list or dictionary and never alter the old."""
    fields = Campaign._meta.concrete_fields
    return {each.attname: getattr(campaign, each.attname) for each in fields if not each.primary_key}


def rebuild_later(campaign_id: int) -> None:
    """Marks the campaign's projections as stale, and asks a worker to rebuild them."""
    Campaign.objects.filter(pk=campaign_id).update(projection_version=STALE)
    queue_after_commit("refresh_projections", campaign_id)


def rebuild(campaign: Campaign, seconds: float = math.inf) -> None:
    """Makes every projection again from the log. Call it under the campaign's lock."""
    deadline = time.monotonic() + seconds
    for projection in (Post, Ballot, Fragment, SearchRow, Snapshot, Retcon, FigureChange):
        projection.objects.filter(campaign=campaign).delete()
    campaign.turn_seq, campaign.game_seq, campaign.last_post_at = 0, 0, None
    campaign.vote_turn = campaign.state_due_seq = 0
    campaign.wiki_json, campaign.last_posts = "", {}
    campaign.clear_state()
    projector = Projector(campaign, State(), Roster.of(campaign.pk))
    for batch in in_batches(campaign.pk, 0, campaign.seq):
        if time.monotonic() >= deadline:
            raise TimeoutError(f"The rebuild took over {seconds} seconds.")
        for entry in batch:
            projector.feed(entry)
        prose = Prose.objects.filter(campaign=campaign, post__range=(batch[0].seq, batch[-1].seq))
        projector.save(AtHand(prose={each.digest: each for each in prose}))
