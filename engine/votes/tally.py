"""Counts ballots: one for each voter, with plans spelt out and votes for a user following theirs."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from msgspec import Struct

from engine.names import name_key
from engine.votes.lines import Vote
from engine.votes.spelling import Speller

Key = tuple[str, ...]


class Cast(Struct, frozen=True):
    """A vote or an offer, with its post and that post's author. A stage's choice has neither."""

    vote: Vote
    post: int | None = None
    author: int | None = None


class Result(Struct, frozen=True):
    """`post` has the wording of `vote`. `voters` are in the order of their ballots."""

    vote: Vote
    post: int | None
    voters: tuple[int, ...]
    # Its first line alone is a vote for it, as a plan's name is.
    is_named: bool = False


@dataclass
class _Option:
    wordings: list[Cast] = field(default_factory=list)
    voters: set[int] = field(default_factory=set)


def tally(casts: Sequence[Cast], users: Mapping[str, int], names: Iterable[str] = ()) -> list[Result]:
    """Gives the results with the most votes first, and then the offers that have none.

    `casts` are in the order written. Of results that tie, the one with the oldest standing vote is first.
    `users` has each member's number under each name that they have had.
    `names` are those of things in the game, which are never taken for typos.
    """
    count = _Count(casts, users, names)
    ballots = _ballots(casts)
    options: dict[Key, _Option] = defaultdict(_Option)
    followers: dict[int, list[int]] = defaultdict(list)
    for voter, ballot in ballots.items():
        for cast in map(count.spelt_out, ballot):
            if (leader := count.user_named(cast.vote)) is not None:
                followers[leader].append(voter)
            else:
                option = options[count.key(cast.vote)]
                option.wordings.append(cast)
                option.voters.add(voter)
    for offer in count.offers:
        options[count.key(offer.vote)].wordings.append(offer)
    places = {voter: place for place, voter in enumerate(ballots)}
    results = []
    for key, option in options.items():
        best, voters = count.best_of(option.wordings), _with_followers(option.voters, followers)
        is_named = count.key(count.spelt_out(Cast(Vote(best.vote.text))).vote) == key
        results.append(Result(best.vote, best.post, tuple(sorted(voters, key=places.__getitem__)), is_named))
    return sorted(results, key=lambda each: -len(each.voters))


def _ballots(casts: Sequence[Cast]) -> dict[int, list[Cast]]:
    """Each voter's votes in their latest post that has any, with the oldest such post first."""
    ballots: dict[int, list[Cast]] = {}
    for cast in casts:
        if cast.author is not None and not cast.vote.is_offer:
            earlier = ballots.pop(cast.author, [])
            ballots[cast.author] = [*(each for each in earlier if each.post == cast.post), cast]
    return ballots


def _with_followers(voters: set[int], followers: Mapping[int, list[int]]) -> set[int]:
    found, waiting = set(voters), list(voters)
    while waiting:
        new = set(followers.get(waiting.pop(), ())) - found
        found |= new
        waiting += new
    return found


class _Count:
    def __init__(self, casts: Sequence[Cast], users: Mapping[str, int], names: Iterable[str]) -> None:
        self.offers = [each for each in casts if each.vote.is_offer]
        lines = (line for each in casts for line in (each.vote.text, *each.vote.details))
        self._speller = Speller(lines, [*names, *(each.vote.whole for each in self.offers)])
        self._keys: dict[Vote, Key] = {}
        self._users = {name_key(name): member for name, member in users.items()}
        self._offered = {self.key(each.vote) for each in self.offers}
        # A plan is its first author's, as they last wrote it.
        self._plans: dict[str, Cast] = {}
        for cast in casts:
            if cast.vote.plan and cast.vote.details:
                name = self.key(cast.vote)[0]
                if self._plans.get(name, cast).author == cast.author:
                    self._plans[name] = cast

    def key(self, vote: Vote) -> Key:
        if vote not in self._keys:
            self._keys[vote] = tuple(map(self._speller.key, (vote.text, *vote.details)))
        return self._keys[vote]

    def spelt_out(self, cast: Cast) -> Cast:
        return cast if cast.vote.details else self._plans.get(self.key(cast.vote)[0], cast)

    def user_named(self, vote: Vote) -> int | None:
        """An offer is never taken for a user, so that nobody gains its votes by their choice of name."""
        if vote.details or self.key(vote) in self._offered:
            return None
        typed = (name_key(each).removeprefix("@") for each in (vote.text, vote.plan))
        spellings = (name for each in typed for name in (each, each.strip("\"'.!, ")))
        return next((self._users[name] for name in spellings if name in self._users), None)

    def best_of(self, wordings: list[Cast]) -> Cast:
        """The wording that was offered, or else the commonest of those with the fewest typos."""
        counts = Counter(each.vote for each in wordings)

        def rank(cast: Cast) -> tuple[bool, int, int]:
            typos = sum(map(self._speller.typos_in, (cast.vote.text, *cast.vote.details)))
            return not cast.vote.is_offer, typos, -counts[cast.vote]

        return min(wordings, key=rank)
