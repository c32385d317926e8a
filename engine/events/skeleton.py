"""An event's skeleton: its body without the words that erasing a name could change.

An altered body no longer matches its hash. So a running hash of skeletons is written into the chain, and
it goes on vouching for every number, outcome and digest. Archives rely on these exact rules.
"""

import re
from hashlib import sha256

from engine.events import Event
from engine.events.log import FIRST_HASH, SALT_BYTES
from engine.events.names import NameErased
from engine.events.turn import TurnPublished

FIRST_SKELETON_HASH = FIRST_HASH
_KEYS = (
    "actor|amount|audience|balance|character|count|dice|face|final|hidden|kept|left|maximum|member|modifier|"
    "modifiers|money|number|override|post|retired|roll|room|rounds|sides|stops|succeeded|success|target|total|value"
)
_KEPT = (
    r'\A\{"at":"[^"]*","event":\{"type":"[^"]*"',
    r'"(?:amount|balance)":"-?[0-9/]+"',
    r'"needs":"(?:at_least|at_most|over)"',
    rf'"(?:{_KEYS})":',
    r'"[0-9a-f]{64}"',
)
_STRINGS = re.compile(rf'({"|".join(_KEPT)})|"(?:[^"\\]++|\\.)*+"')


def skeleton(body: str) -> str:
    return "".join(filter(None, _STRINGS.split(body)))


def skeleton_salt(salt: bytes) -> bytes:
    """Returns the salt that an altered event keeps, which lets nobody test a guess at the erased name."""
    return sha256(salt).digest()[:SALT_BYTES]


def skeleton_digest(salt: bytes, body: str, *, is_altered: bool = False) -> bytes:
    return sha256((salt if is_altered else skeleton_salt(salt)) + skeleton(body).encode()).digest()


def next_skeleton_hash(previous: bytes, digest: bytes) -> bytes:
    return sha256(previous + digest).digest()


def carries_skeleton_hash(event: Event) -> bool:
    """Whether the event's body holds the running hash of skeletons. Such an event is never altered."""
    return isinstance(event, TurnPublished | NameErased)
