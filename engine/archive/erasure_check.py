"""Checks the events that a moderator altered: only their words changed, and a later event owns to it."""

import msgspec

from engine.archive.lines import BadArchive
from engine.archive.records import OpenEvent, SealedEvent
from engine.events import Event, log, skeleton
from engine.events.names import NameErased
from engine.refusal import Refusal


class ErasureCheck:
    def __init__(self) -> None:
        self.altered = 0
        self.skeleton_hash = skeleton.FIRST_SKELETON_HASH
        # By seq, the line and the digest of each altered event that no erasure has yet owned to.
        self._unowned: dict[int, tuple[int, str]] = {}

    def feed_sealed(self, record: SealedEvent) -> None:
        self.skeleton_hash = skeleton.next_skeleton_hash(
            self.skeleton_hash, bytes.fromhex(record.skeleton or "")
        )

    def feed(self, line: int, record: OpenEvent, body: log.Body[Event]) -> None:
        salt, event = bytes.fromhex(record.salt), body.event
        if record.inner:
            _require_alterable(record, event)
            self.altered += 1
            self._unowned[record.seq] = line, log.salted(salt, record.body).hex()
        # An erasure always has one. A turn from an earlier Turnpost does not.
        if (
            body.skeleton_hash or isinstance(event, NameErased)
        ) and body.skeleton_hash != self.skeleton_hash.hex():
            raise Refusal(
                f"an event before event {record.seq} has had more than a name changed, "
                "such as a roll, a number or an outcome."
            )
        if isinstance(event, NameErased):
            for seq, digest in event.events.items():
                if seq in self._unowned and self._unowned[seq][1] == digest:
                    del self._unowned[seq]
        digest_of_skeleton = skeleton.skeleton_digest(salt, record.body, is_altered=bool(record.inner))
        self.skeleton_hash = skeleton.next_skeleton_hash(self.skeleton_hash, digest_of_skeleton)

    def end(self) -> None:
        for seq, (line, _) in self._unowned.items():
            raise BadArchive(line, f"event {seq} has been changed, and not as any erasure of a name left it.")


def _require_alterable(record: OpenEvent, event: Event) -> None:
    # A repeated or escaped key would read one way to the skeleton and another to the game.
    is_canonical = log.encode(msgspec.json.decode(record.body)) == record.body
    if skeleton.carries_skeleton_hash(event) or not is_canonical:
        raise Refusal(f"event {record.seq} has been changed in a way that erasing a name does not.")
