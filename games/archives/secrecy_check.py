"""Refuses an archive whose audiences would show a part of a post that its text marks as private."""

import re

from engine import log
from engine.archive.records import OpenEvent
from engine.audience import EVERYONE
from engine.events import Event
from engine.events.forum import PostRolled, PostWritten, TextWritten
from engine.refusal import Refusal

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
        self._revision: tuple[int | None, int, int] | None = None

    def feed(self, record: OpenEvent, body: log.Body[Event]) -> None:
        event, is_public = body.event, body.audience is EVERYONE
        if isinstance(event, PostWritten) and not is_public:
            self._whispers.add(body.post)
        if not isinstance(event, TextWritten | PostRolled):
            return
        if any((each.post, each.audience) != (body.post, body.audience) for each in record.prose):
            raise Refusal("its words are marked for another post, or for other readers, than the event is.")
        is_exposed = body.post in self._whispers and is_public
        if isinstance(event, TextWritten):
            # A revision's first event has the text outside every secret, and each later one a secret.
            earlier, self._revision = self._revision, (body.post, event.section, event.revision)
            if earlier == self._revision:
                is_exposed |= is_public
            else:
                is_exposed |= any(_has_secret(each.text) for each in record.prose)
        if is_exposed:
            raise Refusal("it would show a private part of a post to readers who were not meant to see it.")


def _has_secret(text: str) -> bool:
    """Outside its code blocks, where a tag is only text."""
    start = 0
    while (opener := _CODE_OPENER.search(text, start)) and (
        closer := _CODE_CLOSER.search(text, opener.end())
    ):
        if _SECRET_TAG.search(text, start, opener.start()):
            return True
        start = closer.end()
    return bool(_SECRET_TAG.search(text, start))
