"""The stored form of the log, which must never change by accident."""

from datetime import UTC, datetime
from fractions import Fraction
from hashlib import sha256
from importlib import import_module
from inspect import getmodule, ismodule
from pkgutil import iter_modules

from engine import events
from engine.events import Cause, log
from engine.events.karma import ActionsCounted, KarmaChanged

BODY = (
    '{"at":"2027-03-10T20:00:00Z","event":{"type":"karma_changed/1","member":2,"amount":"-1/3",'
    '"balance":"-4/3","reason":"action"},"audience":[2],"cause":{"kind":"upkeep"}}'
)
HASH = "3feb77ebdfaf0829acb975075326636ae2ab7bccb51b2c5d44519c65b89e01a6"


def test_a_body_is_stored_as_these_exact_bytes():
    event = KarmaChanged(2, Fraction(-1, 3), Fraction(-4, 3), "action")
    body = log.Body(datetime(2027, 3, 10, 20, tzinfo=UTC), event, (2,), Cause("upkeep"))
    assert (log.encode(body), log.read_body(BODY).fact) == (BODY, body.fact)


def test_the_chain_hashes_the_previous_hash_the_seq_and_the_salted_body():
    salt = bytes(range(16))
    by_hand = sha256(bytes(32) + bytes(7) + b"\x01" + sha256(salt + BODY.encode()).digest())
    assert log.chain_hash(log.FIRST_HASH, 1, log.salted(salt, BODY)).hex() == by_hand.hexdigest() == HASH


def test_an_old_version_is_upcast_on_reading():
    class Old(ActionsCounted, frozen=True, tag="actions_counted/0"):
        passes: int = 0

        def upcast(self):
            return ActionsCounted(self.count - self.passes)

    text = (
        '{"at":"2027-03-10T20:00:00Z","audience":null,'
        '"event":{"type":"actions_counted/0","count":5,"passes":2}}'
    )
    assert log.Reader([*log.EVENT_TYPES, Old])(text).event == ActionsCounted(3)


def test_every_event_has_its_own_name_and_version():
    assert len({log.name_and_version(each) for each in log.EVENT_TYPES}) == len(log.EVENT_TYPES)


def test_the_log_imports_every_module_that_defines_an_event():
    modules = [import_module(each.name) for each in iter_modules(events.__path__, "engine.events.")]
    defining = {
        each for each in modules if any(getmodule(kind) is each for kind in events.Event.__subclasses__())
    }
    assert {each for each in vars(log).values() if ismodule(each)} >= defining != set()
