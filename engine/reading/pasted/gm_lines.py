"""The lines of a pasted sheet that say, with no tag, that they are for the GM."""

import re
from typing import Literal

_WORD = r"\b(?:secrets?|[gd]ms?|hidden|private|confidential|(?:true|real) (?:name|identity))\b"
_LABEL = re.compile(rf"(?:^|(?<=[.,;|(]))[^.,;|:=：]{{0,40}}?{_WORD}[^.;|:=：]{{0,40}}[:=：]", re.IGNORECASE)
_DASHED = re.compile(r"(?:secrets?|[gd]m(?:['’]s)? (?:notes?|only)) [-–—] ", re.IGNORECASE)
_HEADING = re.compile(
    rf"\W*(?:{_WORD}(?:['’]s)?(?: (?:eyes )?(?:notes?|only|info|section|stuff))?"
    rf"|spoiler[ =].{{0,40}}{_WORD}.*)\W*",
    re.IGNORECASE,
)
Kind = Literal["figures", "labelled", "prose"]


class GmLines:
    """Follows one sheet down. A label such as `Secret:` takes the prose after it, and a heading takes all."""

    def __init__(self) -> None:
        self._under: Literal["label", "heading"] | None = None

    def split(self, line: str, kind: Kind, *, after_gap: bool) -> tuple[str, str]:
        """The part of a line that is open, and the part that is the GM's."""
        if self._under == "heading" and not (after_gap and kind == "figures"):
            return "", line
        label = _DASHED.match(line) or _LABEL.search(line)
        if _HEADING.fullmatch(line) or (label and label.span() == (0, len(line))):
            self._under = "heading"
            return "", line
        if label:
            self._under = "label"
            return line[: label.start()].rstrip(",;|( "), line[label.start() :].strip()
        if self._under == "label" and kind == "prose":
            return "", line
        self._under = None
        return line, ""
