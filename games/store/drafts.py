"""A draft's facts as text, a line each, in the log's own encoding."""

from collections.abc import Iterable
from datetime import datetime

from engine.events import Fact, log


def write_draft(facts: Iterable[Fact], at: datetime) -> str:
    return "".join(log.encode(log.Body(at, each.event, each.audience, each.cause)) + "\n" for each in facts)


def read_draft(text: str) -> list[Fact]:
    # Not splitlines(), which also breaks at separators that JSON leaves unescaped in a name.
    return [log.read_body(line).fact for line in text.split("\n")[:-1]]
