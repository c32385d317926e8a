"""The posts in which the turn's missing players wrote in character and declared nothing. Unfiltered."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass

from engine.events.forum import MAIN_TEXT
from engine.events.turn import ActionDeclared
from engine.world.audience import Audience, is_chosen
from engine.world.state import State
from games import markup
from games.models import Campaign, Event, Post, TalkPost
from games.store.logged_events import LoggedEvent, closing_seq, read_events
from games.store.post_record import PostRecord, ProseLookup

MOST_POSTS_EACH = 3


@dataclass(frozen=True)
class UntaggedPost:
    seq: int
    source: str
    # By scope: the text outside every secret, and then each secret.
    audiences: list[Audience]
    # Its author said that it is no action, or declared one from it and took that back.
    is_talk: bool

    @property
    def is_secret(self) -> bool:
        return any(map(is_chosen, self.audiences))


def untagged_posts(campaign: Campaign, state: State) -> dict[int, list[UntaggedPost]]:
    """The last few of each character, latest first. A post made after the turn closed does not count."""
    missing = [each.id for each in state.missing() if each.id not in state.actions]
    latest = _latest_posts(campaign, state, missing) if missing else []
    if not latest:
        return {}
    events: dict[int | None, list[LoggedEvent]] = defaultdict(list)
    for entry in read_events(Event.objects.filter(campaign=campaign, post__in=latest)):
        events[entry.body.post].append(entry)
    records, prose = [PostRecord(campaign.pk, events[seq]) for seq in latest], ProseLookup(campaign.pk)
    prose.fetch(digest for each in records for digest in each.current[MAIN_TEXT].digests)
    talk = set(TalkPost.objects.filter(campaign=campaign, post__in=latest).values_list("post", flat=True))
    found: dict[int, list[UntaggedPost]] = defaultdict(list)
    for record in records:
        record.prose = prose
        if post := _if_untagged(record, record.seq in talk):
            found[record.head.character or 0].append(post)
    return dict(found)


def _latest_posts(campaign: Campaign, state: State, characters: list[int]) -> list[int]:
    posts = Post.objects.filter(
        campaign=campaign,
        turn=state.turn.number,
        seq__gt=campaign.turn_seq,
        character__in=characters,
        standing=Post.Standing.SHOWN,
        undone_by=None,
    ).exclude(author__in=state.gms())
    if closed_at := closing_seq(campaign, state):
        posts = posts.filter(seq__lt=closed_at)
    kept: dict[int | None, list[int]] = defaultdict(list)
    for character, seq in posts.order_by("-seq").values_list("character", "seq"):
        kept[character].append(seq)
    return [seq for each in kept.values() for seq in each[:MOST_POSTS_EACH]]


def _if_untagged(record: PostRecord, is_talk: bool) -> UntaggedPost | None:
    revision = record.current[MAIN_TEXT]
    source = record.source(revision)
    declared = (e.action for e in record.events if isinstance(e, ActionDeclared))
    is_talk = is_talk or any(each.by == record.head.author for each in declared)
    with suppress(markup.MarkupError):
        first = revision.scopes[0]
        document = markup.parse(source, bold_is_action=first.bold_is_action, version=first.markup_version)
        # Under an older markup, the audiences might belong to other parts.
        if not document.actions and len(document.secrets) + 1 == len(revision.audiences):
            return UntaggedPost(record.seq, source, revision.audiences, is_talk)
    return None
