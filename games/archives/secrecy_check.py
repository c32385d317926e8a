"""Refuses an archive whose audiences would show a part of a post that its text marks as private."""

import re

from engine.archive.records import OpenEvent
from engine.events import Event, log
from engine.events.forum import PostRolled, PostWritten, TextWritten
from engine.refusal import Refusal
from engine.world.audience import EVERYONE, Audience

_EXPOSED = "it would show a private part of a post to readers who were not meant to see it."
# What every Turnpost has read as a secret. Any later spelling was open text in an older post, and stays so.
_SECRET_TAG = re.compile(
    r"\[\s*+(?:/\s*+(?ai:private|whisper|gmroll|note|gm|secret)\b|(?ai:private|whisper|gmroll)\b"
    r"|(?ai:note|gm|secret)\s*+[=\]])"
)
_CODE_OPENER = re.compile(r"\[\s*+(?ai:code)\s*+(?:=[^\[\]\n]*+)?\]")
_CODE_CLOSER = re.compile(r"\[\s*+/\s*+(?ai:code)\s*+\]")


class SecrecyCheck:
    def __init__(self) -> None:
        self._whispers: set[int | None] = set()
        # By post and section, the readers of each scope of its latest revision.
        self._readers: dict[tuple[int | None, int], list[Audience]] = {}
        self._revision: tuple[int | None, int, int] | None = None
        self._before: list[Audience] = []

    def feed(self, record: OpenEvent, body: log.Body[Event]) -> None:
        event = body.event
        if (
            isinstance(event, PostWritten)
            and (event.sent_to if event.is_hushed else body.audience) is not EVERYONE
        ):
            self._whispers.add(body.post)
        if not isinstance(event, TextWritten | PostRolled):
            return
        if any((each.post, each.audience) != (body.post, body.audience) for each in record.prose):
            raise Refusal("its words are marked for another post, or for other readers, than the event is.")
        is_private, readers = body.post in self._whispers, body.audience
        if isinstance(event, TextWritten):
            # A revision's first scope is the text outside every secret, and each later one is a secret.
            *earlier, readers = self._scopes(body.post, event, body.audience)
            if not earlier and any(_has_secret(each.text) for each in record.prose):
                raise Refusal(_EXPOSED)
            is_private |= bool(earlier)
        if is_private and readers is EVERYONE:
            raise Refusal(_EXPOSED)

    def _scopes(self, post: int | None, event: TextWritten, told: Audience) -> list[Audience]:
        """Returns the readers of each of the revision's scopes, up to and including this one."""
        key = post, event.section
        if self._revision != (*key, event.revision):
            self._revision, self._before = (*key, event.revision), self._readers.get(key, [])
            self._readers[key] = []
        if event.restates is not None and not 0 <= event.restates < len(self._before):
            raise Refusal("it restates a part of a post that there never was.")
        self._readers[key].append(told if event.restates is None else self._before[event.restates])
        return self._readers[key]


def _has_secret(text: str) -> bool:
    """Whether the text has a secret's tag outside its code blocks."""
    start = 0
    while (opener := _CODE_OPENER.search(text, start)) and (
        closer := _CODE_CLOSER.search(text, opener.end())
    ):
        if _SECRET_TAG.search(text, start, opener.start()):
            return True
        start = closer.end()
    return bool(_SECRET_TAG.search(text, start))
