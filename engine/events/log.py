"""The stored form of the log: canonical JSON bodies, and the hashes that chain them."""

import re
from collections.abc import Iterable
from datetime import datetime
from fractions import Fraction
from functools import reduce
from hashlib import sha256
from operator import or_
from typing import Any, Generic, TypeVar

import msgspec

# A new module of events must be imported here, or its events cannot be read back.
from engine.events import (  # noqa: F401
    Cause,
    Event,
    Fact,
    campaign,
    forum,
    grid,
    hidden_numbers,
    history,
    karma,
    names,
    origin,
    own_rules,
    polls,
    ruling,
    screen,
    seat,
    sheet,
    stash,
    threads,
    turn,
    wiki,
    world,
)
from engine.world.audience import Audience
from engine.world.prose import Digest
from engine.world.retired import Shelf
from engine.world.state import State

SALT_BYTES = 16
FIRST_HASH = bytes(32)
_DIGEST = re.compile(r'"([0-9a-f]{64})"')

T = TypeVar("T")
E = TypeVar("E", bound=Event, covariant=True)


class Body(msgspec.Struct, Generic[E], frozen=True, omit_defaults=True):
    """All that is stored of an event, and so all that its hash covers."""

    at: datetime
    event: E
    audience: Audience
    cause: Cause | None = None
    post: int | None = None
    # Of all the events before this one, in hex. `engine.events.skeleton` says which events have it.
    skeleton_hash: str | None = None

    @property
    def fact(self) -> Fact:
        return Fact(self.event, self.audience, self.cause)


def _fraction_to_text(value: object) -> str:
    if isinstance(value, Fraction):
        return str(value)
    raise NotImplementedError(type(value))


def _fraction_from_text(kind: type, text: Any) -> Fraction:
    if kind is not Fraction:
        raise NotImplementedError(kind)
    # Fraction() would also take 1/0, and 1e999999999, which it would work on for hours.
    if not re.fullmatch(r"-?[0-9]+(/[1-9][0-9]*)?", text):
        raise ValueError("Expected a fraction such as -11/6")
    return Fraction(text)


# Fields are written in their declared order and dictionaries in their own, which is the order of play.
_encoder = msgspec.json.Encoder(enc_hook=_fraction_to_text)


def encode(value: object) -> str:
    return _encoder.encode(value).decode()


def to_plain(value: object) -> Any:
    """The value as the lists, dictionaries and strings of JSON."""
    return msgspec.to_builtins(value, enc_hook=_fraction_to_text, str_keys=True)


def from_plain(plain: Any, kind: type[T]) -> T:
    return msgspec.json.decode(encode(plain), type=kind, dec_hook=_fraction_from_text)


class Outcome(msgspec.Struct, Generic[E], gc=False):
    """As much of a body as a fold needs."""

    event: E


class Reader:
    """Decodes the bodies of the given event types, upcasting old versions."""

    def __init__(self, types: Iterable[type[Event]]) -> None:
        any_event = reduce(or_, types)
        self._decoder = msgspec.json.Decoder(Body[any_event], dec_hook=_fraction_from_text)  # type: ignore[valid-type]
        self._outcomes = msgspec.json.Decoder(Outcome[any_event], dec_hook=_fraction_from_text)  # type: ignore[valid-type]

    def event_in(self, text: str) -> Event:
        """Decodes just the event of a body."""
        outcome: Outcome[Event] = self._outcomes.decode(text)
        return outcome.event.upcast()

    def as_stored(self, text: str) -> Body[Event]:
        """Decodes a body in the version that it was written in, without upcasting it."""
        body: Body[Event] = self._decoder.decode(text)
        return body

    def __call__(self, text: str) -> Body[Event]:
        body: Body[Event] = self._decoder.decode(text)
        event = body.event.upcast()
        return body if event is body.event else msgspec.structs.replace(body, event=event)


EVENT_TYPES = tuple(each for each in Event.__subclasses__() if each.__module__.startswith("engine.events."))
read_body = Reader(EVENT_TYPES)
read_state = msgspec.json.Decoder(State, dec_hook=_fraction_from_text).decode
read_shelf = msgspec.json.Decoder(Shelf, dec_hook=_fraction_from_text).decode


def name_and_version(event: Event | type[Event]) -> tuple[str, int]:
    name, version = str(event.__struct_config__.tag).split("/")
    return name, int(version)


def inert_names() -> list[str]:
    """Returns the names of the events that never change the state, such as rolls and narration."""
    acting = [each for each in EVENT_TYPES if (each.apply, each.upcast) != (Event.apply, Event.upcast)]
    return sorted(
        {name_and_version(each)[0] for each in EVENT_TYPES} - {name_and_version(each)[0] for each in acting}
    )


def salted(salt: bytes, text: str) -> bytes:
    """Hashes a body or a piece of prose. The salt keeps a short text from being guessed."""
    return sha256(salt + text.encode()).digest()


def prose_digest(salt: bytes, text: str) -> Digest:
    return salted(salt, text).hex()


def digests_in(encoded: str) -> set[Digest]:
    """Returns all that looks like a prose digest in a body or a state, so no field needs listing."""
    return set(_DIGEST.findall(encoded))


def chain_hash(previous: bytes, seq: int, inner: bytes) -> bytes:
    return sha256(previous + seq.to_bytes(8, "big") + inner).digest()
