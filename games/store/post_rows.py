"""Stores one rendered post: its heading, its fragments and its search rows."""

from itertools import groupby

from engine import log
from engine.audience import Audience
from engine.events.forum import PostEdited, PostErased, PostWithdrawn
from engine.events.turn import TurnPublished
from engine.state import State
from games.models import Event, Fragment, Post, SearchRow
from games.models.audience import column
from games.models.projections import Edit
from games.rendering.pieces import Piece
from games.rendering.post import render_post
from games.store import rows, search_words
from games.store.entries import Entry
from games.store.post_record import PostRecord
from games.store.roster import Roster
from games.store.versions import audiences_of_edits

_LATER_CHANGES = (PostEdited, PostWithdrawn, PostErased)


def project_post(
    batch: rows.Batch,
    campaign_id: int,
    before: State,
    entries: list[Entry],
    roster: Roster,
    undone_by: int | None = None,
) -> None:
    record = PostRecord(campaign_id, entries)
    pieces = render_post(record, before, roster)
    head = record.head
    edits = _edits(record, entries)
    heading = Post(
        campaign_id=campaign_id,
        seq=record.seq,
        changed_seq=max(entries[-1].seq, undone_by or 0),
        undone_by=undone_by,
        audience=column(record.audience),
        thread=head.thread,
        author=head.author,
        character=head.character,
        character_name="" if head.character is None else before.characters[head.character].name,
        turn=head.turn,
        is_turn=head.is_turn,
        at=entries[0].body.at,
        edited_at=max((each.at for each in edits), default=None),
        edits="" if all(each.audience == record.audience for each in edits) else log.encode(edits),
        standing=record.standing,
        chain_hash=_chain_hash(campaign_id, entries),
        cites=record.prose.cited_posts(record.seq),
    )
    batch.insert([heading])
    runs = enumerate(groupby(pieces, lambda piece: piece.audience))
    batch.insert(
        [_fragment(campaign_id, record.seq, place, audience, [*run]) for place, (audience, run) in runs]
    )
    texts: dict[Audience, list[str]] = {}
    for piece in pieces:
        texts.setdefault(piece.audience, []).append(piece.text)
    chunks = [(audience, chunk) for audience, each in texts.items() for chunk in search_words.chunks(each)]
    searched = [
        SearchRow(
            campaign_id=campaign_id,
            post=record.seq,
            position=position,
            audience=column(audience),
            text=chunk,
            words=search_words.unaccented(chunk),
        )
        for position, (audience, chunk) in enumerate(chunks)
    ]
    batch.insert(searched, words=search_words.VECTOR)


def _edits(record: PostRecord, entries: list[Entry]) -> list[Edit]:
    """Who saw a change is read from the texts, since an older log told every reader of each edit."""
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


def _chain_hash(campaign_id: int, entries: list[Entry]) -> bytes | None:
    for seq, body in entries:
        if isinstance(body.event, TurnPublished):
            return bytes(next(rows.by_key(Event, "campaign_id = %s AND seq = %s", campaign_id, seq)).hash)
    return None


def _fragment(campaign_id: int, post: int, position: int, audience: Audience, run: list[Piece]) -> Fragment:
    return Fragment(
        campaign_id=campaign_id,
        post=post,
        position=position,
        audience=column(audience),
        html="".join(piece.html for piece in run),
        rolls=[roll for piece in run for roll in piece.rolls],
        pictures=[key for piece in run for key in piece.pictures],
    )
