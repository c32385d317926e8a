"""Lines as they come off a forum page, with its decoration taken away."""

import re
from collections.abc import Iterator

from engine.limits import at_most

MAX_PASTED = 100_000

_STYLE = re.compile(
    r"\[ ?/? ?(?:[bius]|colou?r|size|font|center|list|li|hr|\*)(?: ?=[^\[\]]{0,60})? ?\]"
    r"|\*\*|__|[\0\ufeff\u200b]",
    re.IGNORECASE,
)
_BULLET = re.compile(r"^(?:[-–—*•·>#]+|\d{1,2}[.)]) ")
_RULE = re.compile(r"[-–—=_*~ ]*")


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """An empty line, or a ruled one, comes as ""."""
    at_most(len(text), MAX_PASTED, "characters")
    for number, typed in enumerate(text.splitlines(), 1):
        line = " ".join(_STYLE.sub("", typed).split())
        yield number, "" if _RULE.fullmatch(line) else _BULLET.sub("", line)
