"""Someone looking at a campaign."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet
from django.http import Http404
from msgspec.structs import replace

from engine.commands.campaign import may_post, missing_options
from engine.commands.seats import may_take_seat
from engine.commands.threads import NO_THREAD, may_post_in
from engine.commands.turn import may_post_turn
from engine.events.wiki import Portrait
from engine.ruleset import Ruleset
from engine.ruleset.lookup import ruleset_named
from engine.world.audience import Audience, Viewer, characters_in, members_in
from engine.world.character import Character
from engine.world.permissions import require_gm
from engine.world.state import State
from engine.world.thread import Thread, ThreadId
from engine.world.thread_access import spelt_out, threads_of
from engine.world.viewer_filter import as_reader, seen_by
from engine.world.witnesses import scene_audience
from games.models import Campaign, Post, Schedule, SoloGame, TalkPost
from games.models.pacing import schedule_of
from games.reads.known_names import links_for
from games.rendering.name_links import NameLinks
from games.store.logged_events import closing_seq
from games.store.roster import Roster, Visitor
from games.store.wiki import WikiPage, wiki_of

NO_CAMPAIGN = "There is no such campaign, or it is private and you are not a member."
# Reading prose takes time, so a page does it for no more than these.
POSTS_WITH_CHOICES = 3


class OwnPost(NamedTuple):
    post: int
    character: int | None
    is_talk: bool


@dataclass
class Reader:
    campaign: Campaign
    user: Visitor
    roster: Roster
    viewer: Viewer
    # Already filtered for the viewer.
    state: State
    _may_post_in: dict[ThreadId, bool] = field(default_factory=dict, init=False)

    @cached_property
    def is_signed_in(self) -> bool:
        return self.user.is_authenticated

    @property
    def member(self) -> int | None:
        return self.viewer.member

    @property
    def ruleset(self) -> Ruleset:
        return ruleset_named(self.state.ruleset)

    @property
    def has_joined(self) -> bool:
        return self.state.has_joined(self.member)

    @property
    def is_finished(self) -> bool:
        return not self.state.is_running

    @cached_property
    def may_post(self) -> bool:
        return self.is_signed_in and may_post(self.state, self.member)

    @cached_property
    def posts(self) -> QuerySet[Post]:
        """Those that the reader may see. Narrow it before reading it, as `visible_posts` does."""
        return Post.objects.seen_by(self.viewer).filter(campaign=self.campaign.pk)

    @cached_property
    def threads(self) -> dict[ThreadId, Thread]:
        """Those that the reader may open, private lines included."""
        return {each.id: each for each in threads_of(self.state, self.viewer)}

    def thread(self, key: ThreadId) -> Thread:
        if key not in self.threads:
            raise Http404(NO_THREAD)
        return self.threads[key]

    def title_of(self, thread: Thread) -> str:
        if thread.line_of is None:
            return thread.title
        other = "the GM" if thread.line_of == self.member else self.roster.name_of(thread.line_of)
        return f"{thread.title} to {other}"

    def may_post_in(self, key: ThreadId) -> bool:
        if key not in self._may_post_in:
            thread = self.threads.get(key)
            self._may_post_in[key] = self.is_signed_in and may_post_in(self.state, self.member, thread)
        return self._may_post_in[key]

    @property
    def may_take_seat(self) -> bool:
        return may_take_seat(self.state, self.member)

    @cached_property
    def may_post_turn(self) -> bool:
        return may_post_turn(self.state, self.member) and not self.is_finished

    @property
    def schedule(self) -> Schedule | None:
        return schedule_of(self.campaign)

    def require_gm(self, to: str) -> None:
        require_gm(self.state, self.member, to)

    def names_in(self, audience: Audience, besides: int | None = None) -> list[str]:
        """Returns the names of the audience's members, and of its characters that none of them plays."""
        audience = spelt_out(self.state, audience)
        members, characters = members_in(audience), map(self.state.characters.get, characters_in(audience))
        names = [self.roster.name_of(each) for each in members if each != besides]
        return names + [each.name for each in characters if each and each.member not in members]

    @cached_property
    def far_away(self) -> list[Character]:
        """The characters in another group, whose sheets the reader has only as they were last seen."""
        party = self.state.party() if self.state.is_apart else []
        return [each for each in party if not self.viewer.sees(scene_audience(self.state, each.scene))]

    @cached_property
    def own_characters(self) -> list[Character]:
        return self.state.played_by(self.member)

    @cached_property
    def awaited(self) -> list[Character]:
        """The reader's own characters that the turn still waits for."""
        return [each for each in self.state.missing() if each in self.own_characters]

    @cached_property
    def own_awaited_first(self) -> list[Character]:
        own = self.own_characters
        return sorted(own, key=lambda each: each not in self.awaited) if len(own) > 1 else own

    @cached_property
    def solo_game(self) -> SoloGame | None:
        """It is looked up only where no GM has an account, so other campaigns spend no query on it."""
        if any(map(self.roster.has_account, self.state.gms())):
            return None
        return SoloGame.objects.filter(campaign=self.campaign).first()

    @cached_property
    def pages(self) -> dict[int, WikiPage]:
        """Those that the reader may open, without their texts."""
        return wiki_of(self.campaign).pages_seen_by(self.viewer, self.state.characters)

    @cached_property
    def portraits(self) -> dict[int, tuple[Portrait, ...]]:
        """By character, the other portraits of those that the reader may post as."""
        own = self.state.characters if self.viewer.is_gm else self.viewer.characters
        return {key: each for key, each in wiki_of(self.campaign).portraits.items() if key in own}

    @cached_property
    def name_links(self) -> NameLinks:
        return links_for(self.campaign.pk, self.state, self.pages.values())

    @cached_property
    def closed_at(self) -> int | None:
        return closing_seq(self.campaign, self.state)

    @cached_property
    def latest_posts(self) -> list[OwnPost]:
        """The reader's last few posts in character in this turn, newest first."""
        rows = Post.objects.filter(
            campaign=self.campaign,
            author=self.member,
            seq__gt=self.campaign.turn_seq,
            character__isnull=False,
        )
        is_talk = Exists(TalkPost.objects.filter(campaign=self.campaign, post=OuterRef("seq")))
        latest = rows.order_by("-seq").values_list("seq", "character", is_talk)[:POSTS_WITH_CHOICES]
        return [OwnPost(*each) for each in latest]


def may_read(state: State, member: int | None) -> bool:
    return state.options["access"] != "private" or state.has_joined(member)


def whole_state_of(campaign: Campaign) -> State:
    """The unfiltered state, with the default of any option that is newer than the last write."""
    state = campaign.state
    return replace(state, options=missing_options(state) | state.options)


def reader_for(user: Visitor, campaign: Campaign, roster: Roster) -> Reader:
    state = whole_state_of(campaign)
    viewer = as_reader(state, roster.number_of(user))
    if not may_read(state, viewer.member):
        raise Http404(NO_CAMPAIGN)
    return Reader(campaign, user, roster, viewer, seen_by(viewer, state))


def reader_of(user: Visitor, campaign_id: int) -> Reader:
    for campaign in Campaign.objects.select_related("schedule").filter(pk=campaign_id):
        return reader_for(user, campaign, Roster.of(campaign_id))
    raise Http404(NO_CAMPAIGN)
