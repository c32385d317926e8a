"""What accounts need of the forum. It registers these at start-up, since this app cannot import it."""

from collections.abc import Callable
from dataclasses import dataclass
from hashlib import sha256

from accounts.models import User


@dataclass(frozen=True)
class Obstacle:
    """A campaign that would be left with players and no GM, and the pages that put that right."""

    title: str
    hand_over_url: str
    end_url: str


@dataclass(frozen=True)
class Departure:
    """What deleting an account would do to its campaigns, in sentences, and what is in the way."""

    effects: list[str]
    obstacles: list[Obstacle]

    @property
    def digest(self) -> str:
        return sha256(repr(self.effects).encode()).hexdigest()[:32]


@dataclass(frozen=True)
class Forum:
    # The titles of the campaigns that a user has joined.
    titles: Callable[[User], list[str]]
    # Locks a user's campaigns until the transaction ends. Call it before changing the user's row, for which
    # a write in one of them may be waiting.
    lock: Callable[[User], None]
    # Raises ValidationError if the name would mean someone else in one of the user's campaigns.
    check_name: Callable[[User, str], None]
    # Gives the user's present name to each member that they are.
    follow_name: Callable[[User], None]
    # Moves a guest's campaigns to an account. Returns whether nothing had to stay behind.
    move_games: Callable[[User, User], bool]
    departure: Callable[[User], Departure]


_forum: Forum


def register_forum(hooks: Forum) -> None:
    global _forum
    _forum = hooks


def forum() -> Forum:
    return _forum
