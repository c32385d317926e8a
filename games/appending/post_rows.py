"""Stores rendered posts: their headings, their fragments and their search rows."""

from itertools import groupby

from engine.events import log
from engine.events.forum import PostEdited, PostErased, PostWithdrawn
from engine.events.polls import PollClosed, PollVoted
from engine.events.turn import TurnPublished
from engine.world.audience import Audience
from engine.world.state import State
from games.appending.inserting import insert_rows
from games.models import Ballot, Event, Fragment, Post, SearchRow
from games.models.audience import column
from games.models.projections import Edit
from games.rendering.pieces import Piece
from games.rendering.post import render_post
from games.rendering.votes import count_poll, is_bare_vote, votes_of
from games.store import search_words
from games.store.logged_events import LoggedEvent
from games.store.post_record import AtHand, PostRecord
from games.store.roster import Roster
from games.store.versions import audiences_of_edits

_LATER_CHANGES = (PostEdited, PostWithdrawn, PostErased, PollVoted, PollClosed)


class PostRows:
    """Gathers the rows of some posts, to store them with one query for each table."""

    def __init__(self, campaign_id: int, roster: Roster, at_hand: AtHand) -> None:
        self._campaign_id, self._roster, self._at_hand = campaign_id, roster, at_hand
        self._headings: list[Post] = []
        self._fragments: list[Fragment] = []
        self._search_rows: list[SearchRow] = []
        self._ballots: list[Ballot] = []
        self.last_vote_turn = 0

    def add(self, before: State, entries: list[LoggedEvent], old: Post | None = None) -> None:
        """Renders a post. If it replaces an `old` row, it keeps what retcons did to that."""
        record = PostRecord(self._campaign_id, entries, self._at_hand)
        pieces = render_post(record, before, self._roster)
        heading, ballots = _heading(record, before, entries, old), _ballots(record, before)
        heading.is_bare_vote = bool(ballots) and is_bare_vote(record, by_gm=before.is_gm(record.head.author))
        heading.chain_hash = self._chain_hash(entries)
        self._headings.append(heading)
        self._fragments += _fragments(record, pieces)
        self._search_rows += _search_rows(record, pieces)
        self._ballots += ballots

    def _chain_hash(self, entries: list[LoggedEvent]) -> bytes | None:
        for seq, body in entries:
            if isinstance(body.event, TurnPublished):
                known = self._at_hand.hashes.get(seq)
                return known or bytes(Event.objects.get(campaign_id=self._campaign_id, seq=seq).hash)
        return None

    def save(self) -> None:
        insert_rows(Post, self._headings)
        insert_rows(Fragment, self._fragments)
        SearchRow.objects.bulk_create(self._search_rows)
        insert_rows(Ballot, self._ballots)
        self.last_vote_turn = max([self.last_vote_turn, *(each.turn for each in self._ballots)])
        self._headings, self._fragments, self._search_rows, self._ballots = [], [], [], []


def _heading(record: PostRecord, before: State, entries: list[LoggedEvent], old: Post | None) -> Post:
    head, undone_by = record.head, old.undone_by if old else None
    edits, poll = _edits(record, entries), count_poll(record)
    return Post(
        campaign_id=record.campaign_id,
        seq=record.seq,
        changed_seq=max(entries[-1].seq, undone_by or 0),
        undone_by=undone_by,
        audience=column(record.audience),
        thread=head.thread,
        author=head.author,
        character=head.character,
        character_name="" if head.character is None else before.characters[head.character].name,
        portrait=record.portrait,
        turn=old.turn if old else head.turn,
        is_turn=head.is_turn,
        at=entries[0].body.at,
        edited_at=max((each.at for each in edits), default=None),
        edits="" if all(each.audience == record.audience for each in edits) else log.encode(edits),
        standing=record.standing,
        cites=record.prose.cited_posts(record.seq),
        poll=log.encode(poll) if poll else "",
    )


def _ballots(record: PostRecord, before: State) -> list[Ballot]:
    head = record.head
    return [
        Ballot(
            campaign_id=record.campaign_id,
            post=record.seq,
            position=position,
            audience=column(audience),
            author=head.author,
            turn=head.turn + 1 if before.turn.phase == "closed" else head.turn,
            votes=log.encode(votes),
        )
        for position, (audience, votes) in enumerate(votes_of(record, by_gm=before.is_gm(head.author)))
    ]


def _fragments(record: PostRecord, pieces: list[Piece]) -> list[Fragment]:
    runs = [list(run) for _, run in groupby(pieces, lambda piece: piece.audience)]
    return [
        Fragment(
            campaign_id=record.campaign_id,
            post=record.seq,
            position=position,
            audience=column(run[0].audience),
            html="".join(piece.html for piece in run),
            rolls=[roll for piece in run for roll in piece.rolls],
            pictures=[key for piece in run for key in piece.pictures],
        )
        for position, run in enumerate(runs)
    ]


def _search_rows(record: PostRecord, pieces: list[Piece]) -> list[SearchRow]:
    texts: dict[Audience, list[str]] = {}
    for piece in pieces:
        texts.setdefault(piece.audience, []).append(piece.text)
    chunks = [(audience, chunk) for audience, each in texts.items() for chunk in search_words.chunks(each)]
    return [
        SearchRow(
            campaign_id=record.campaign_id,
            post=record.seq,
            position=position,
            audience=column(audience),
            text=chunk,
            words=search_words.vector(chunk),
        )
        for position, (audience, chunk) in enumerate(chunks)
    ]


def _edits(record: PostRecord, entries: list[LoggedEvent]) -> list[Edit]:
    """Lists the edits. Their audiences come from the texts, as an older log told everyone of each."""
    starts = [place for place, each in enumerate(entries) if isinstance(each.body.event, PostEdited)]
    told = audiences_of_edits(record) if starts else {}
    ends = [place for place, each in enumerate(entries) if isinstance(each.body.event, _LATER_CHANGES)]
    return [
        Edit(
            told.get(number, entries[start].body.audience),
            entries[start].body.at,
            entries[start - 1].seq,
            entries[next((end for end in ends if end > start), len(entries)) - 1].seq,
        )
        for number, start in enumerate(starts, 1)
    ]
