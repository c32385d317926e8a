"""A turn's votes as one viewer may see them, from one query."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import msgspec
from django.http import Http404

from engine.commands.quests import steered
from engine.commands.threads import may_post_in
from engine.reading.choices import offered_to
from engine.votes.lines import Vote
from engine.votes.tally import Cast, Result, tally
from engine.world.audience import STRANGER, Viewer
from engine.world.character import Character
from engine.world.room import Room
from engine.world.state import State
from engine.world.thread import GAME
from engine.world.viewer_filter import seen_by
from games.models import Ballot, Campaign, Post
from games.reads.reader import Reader
from games.store.roster import Roster

# A post, its author, its votes as JSON, and whether every reader may see them.
Row = tuple[int, int | None, str, bool]
RESULTS_IN_THE_THREAD = 8
_read_votes = msgspec.json.Decoder(list[Vote]).decode


@dataclass(frozen=True)
class SeenResult:
    vote: Vote
    # The lines to post, to vote for it.
    ballot: str
    voters: list[str]
    is_own: bool
    # Every reader can see this option, so a vote for it gives no secret away.
    is_open: bool

    @property
    def text(self) -> str:
        return self.vote.whole

    @property
    def votes(self) -> int:
        return len(self.voters)


@dataclass
class Tally:
    reader: Reader
    turn: int

    @cached_property
    def character(self) -> Character | None:
        return steered(self.reader.state)

    @cached_property
    def _rows(self) -> tuple[Row, ...]:
        return _rows(self.reader.campaign, self.turn, self.reader.viewer)

    @cached_property
    def open_results(self) -> list[Result]:
        """The count of what every reader can see, which is the one that decides."""
        return self._counted(tuple(each for each in self._rows if each[-1]))

    @cached_property
    def all(self) -> list[SeenResult]:
        """The results, and then the offers that nobody has voted for."""
        reader, private = self.reader, {post for post, _, _, is_open in self._rows if not is_open}
        return [
            SeenResult(
                each.vote,
                "\n".join((each.vote.text, *(() if each.is_named else each.vote.details))),
                list(map(reader.roster.name_of, each.voters)),
                reader.member in each.voters,
                each.post not in private or any(each.vote == seen.vote for seen in self.open_results),
            )
            for each in self._counted(self._rows)
        ]

    @property
    def foremost(self) -> list[SeenResult]:
        """The leading results, and the viewer's own wherever they stand."""
        return [each for place, each in enumerate(self.all) if place < RESULTS_IN_THE_THREAD or each.is_own]

    @property
    def more(self) -> int:
        return len(self.all) - len(self.foremost)

    @property
    def is_open(self) -> bool:
        state = self.reader.state
        return state.is_running and (state.turn.number, state.turn.phase) == (self.turn, "open")

    @cached_property
    def may_vote(self) -> bool:
        return self.is_open and self.reader.may_post_in(GAME)

    @property
    def is_for_anyone(self) -> bool:
        """Whether signing in is all that it takes to vote."""
        return may_post_in(self.reader.state, None, self.reader.thread(GAME))

    @property
    def is_shown(self) -> bool:
        """Outside a quest, a GM's list with empty boxes is only a list until somebody votes."""
        return self.reader.state.is_running and bool(self.character or self.voters)

    @property
    def results(self) -> list[SeenResult]:
        return [each for each in self.all if each.voters]

    @cached_property
    def voters(self) -> int:
        return len({name for each in self.all for name in each.voters})

    @property
    def has_private_votes(self) -> bool:
        return not all(each[-1] for each in self._rows)

    @property
    def leader(self) -> Vote | None:
        return next((each.vote for each in self.open_results if each.voters), None)

    @property
    def offered_in(self) -> int | None:
        """The first post that put options to the voters, which their votes may have pushed off the page."""
        return min(
            (each.post for each in self.open_results if each.vote.is_offer and each.post), default=None
        )

    @property
    def is_tied(self) -> bool:
        counts = [len(each.voters) for each in self.open_results[:2]]
        return len(counts) == 2 and counts[0] == counts[1] > 0

    def _counted(self, rows: tuple[Row, ...]) -> list[Result]:
        state = self.reader.state
        return _count(rows, state, self.reader.roster, with_choices=self.turn == state.turn.number)


def tally_of(reader: Reader, turn: int) -> Tally:
    state = reader.state
    if not 1 <= turn <= state.turn.number + (state.turn.phase != "open"):
        raise Http404(f"There is no turn {turn}. Turn {state.turn.number} is in play.")
    return Tally(reader, turn)


def deciding_results(campaign: Campaign, state: State, roster: Roster) -> list[Result]:
    """The count of the open turn's votes that every reader can see, best first."""
    rows = _rows(campaign, state.turn.number, STRANGER)
    return [each for each in _count(rows, seen_by(STRANGER, state), roster, with_choices=True) if each.voters]


def _rows(campaign: Campaign, turn: int, viewer: Viewer) -> tuple[Row, ...]:
    if campaign.vote_turn < turn:
        return ()
    ballots, posts = Ballot.objects.seen_by(viewer), Post.objects.seen_by(viewer).filter(campaign=campaign)
    # An offer, or a vote that came late, is in a post of the turn before.
    standing = posts.filter(turn__in=(turn - 1, turn), undone_by=None).values("seq")
    rows = ballots.filter(campaign=campaign, turn=turn, post__in=standing).order_by("post", "position")
    found = rows.values_list("post", "author", "votes", "audience")
    return tuple((post, author, votes, audience is None) for post, author, votes, audience in found)


def _count(rows: tuple[Row, ...], state: State, roster: Roster, *, with_choices: bool) -> list[Result]:
    character = steered(state) if with_choices else None
    choices = tuple(each.label for each in offered_to(state, character)) if character else ()
    if not (rows or choices):
        return []
    removed = {key for key, each in state.members.items() if each.removed}
    usernames = (*roster.former_names.items(), *((roster.name_of(key), key) for key in state.members))
    # Only the names that all can see, so that the GM's count of the open votes is everyone's.
    things: list[Character | Room] = [*state.cast(), *state.rooms.values()]
    names = tuple(each.name for each in things if each.audience is None)
    return _kept_count(tuple(each for each in rows if each[1] not in removed), usernames, names, choices)


@lru_cache(maxsize=32)
def _kept_count(
    rows: tuple[Row, ...],
    usernames: tuple[tuple[str, int], ...],
    names: tuple[str, ...],
    choices: tuple[str, ...],
) -> list[Result]:
    """Its key is all that the count depends on, so it is never stale, and like viewers share it."""
    casts = [Cast(Vote(label, is_offer=True)) for label in choices]
    casts += [Cast(vote, post, author) for post, author, votes, _ in rows for vote in _read_votes(votes)]
    return tally(casts, dict(usernames), names)
