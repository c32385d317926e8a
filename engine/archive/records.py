"""What each line of an archive holds. The names are part of the format, which the manual describes."""

from datetime import datetime, time
from typing import Annotated, Final

from msgspec import Meta, Struct

from engine.world.audience import Audience

FORMAT: Final = "turnpost-archive"
VERSION: Final = 1
MAX_MEMBER_NAME: Final = 200

Hash = Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]
Salt = Annotated[str, Meta(pattern=r"\A([0-9a-f]{2}){16,32}\Z")]
PictureKey = Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")]
Number = Annotated[int, Meta(ge=1, lt=2**31)]


class Record(Struct, frozen=True, omit_defaults=True, tag_field="kind"):
    pass


class Home(Struct, frozen=True):
    """Where the campaign was while its events up to the seq `through` were written."""

    campaign: Number
    hosts: tuple[str, ...]
    through: Number


class Header(Record, frozen=True, tag="header"):
    format: str
    version: int
    title: str
    ruleset: str
    exported_at: datetime
    events: Number
    # A reader's archive has only what `member` may see, or with no member, what the public may.
    whole: bool
    member: Number | None = None
    # Those whose secrets a reader's archive holds.
    characters: tuple[Number, ...] = ()
    homes: Annotated[tuple[Home, ...], Meta(max_length=1000)] = ()


class MemberName(Record, frozen=True, tag="member"):
    number: Number
    name: str


class Words(Struct, frozen=True, omit_defaults=True):
    """A piece of prose. The event that it comes with names it by the digest of its salt and text."""

    text: str
    salt: Salt
    post: Number | None = None
    audience: Audience = None


class OpenEvent(Record, frozen=True, tag="event"):
    """An event in full. `body` is a string, so that the bytes that were hashed survive any JSON tool."""

    seq: Number
    body: str
    salt: Salt
    hash: Hash
    prose: tuple[Words, ...] = ()
    # With the event that commits to them, so that each roll can be checked as it is read.
    public_seed: Hash | None = None
    secret_seed: Hash | None = None
    # If a name was erased from the body, what stands in the chain for the body as it was written.
    inner: Hash | None = None


class SealedEvent(Record, frozen=True, tag="sealed"):
    seq: Number
    inner: Hash
    hash: Hash
    skeleton: Hash | None = None


class Image(Record, frozen=True, tag="picture"):
    key: PictureKey
    webp: bytes
    is_portrait: bool = False


class PackText(Record, frozen=True, tag="pack"):
    """A rule pack that the campaign has had. The log names it by the digest of this text."""

    text: str


class Deadlines(Record, frozen=True, tag="schedule"):
    time_zone: str
    on_deadline: str
    turn_seconds: Number | None = None
    weekdays: tuple[Annotated[int, Meta(ge=0, le=6)], ...] = ()
    hour: time | None = None
    skip_weekends: bool = False
    close_when_ready: bool = False


class Order(Record, frozen=True, tag="standing_order"):
    character: Number
    author: Number
    text: str


class Talk(Record, frozen=True, tag="talk"):
    """A post of the turn in play whose author has said that it is no action."""

    post: Number


class Likes(Record, frozen=True, tag="likes"):
    """How many liked a post. Who they were stays behind, as they need not be members."""

    post: Number
    count: Annotated[int, Meta(ge=1, le=1_000_000)]


class End(Record, frozen=True, tag="end"):
    head: Hash
    # In a whole archive, the state that the server had. The fold must arrive at it.
    state: str | None = None


AnyRecord = (
    Header | MemberName | Image | PackText | OpenEvent | SealedEvent | Deadlines | Order | Talk | Likes | End
)
