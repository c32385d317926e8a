"""Finds where an address that was typed with no tag ends."""

import re

from games.markup.addresses import without_punctuation
from games.markup.tags import KINDS
from games.markup.writing_systems import HANGUL, HIRAGANA, UNSPACED

_TAG = "|".join(map(re.escape, KINDS))
_LANDMARK = re.compile(
    rf"""
      (?P<list_key> \[ (?!(?ai:{_TAG})\]) [\w-]{{0,40}}+ \] (?=[=\[]) )
    | (?P<opens> \( ) | (?P<closes> \) )
    | (?P<title> /wiki(?=/) | [?\#] )
    | (?P<particle> (?<=[a-zA-Z0-9])[{HIRAGANA}{HANGUL}] | (?<=/)を )
    | (?P<word> (?<=[a-zA-Z0-9])[{UNSPACED}] )
    | [\s<>\[\]\\"“”«»—`،؛؟\u3001-\u3004\u3008-\u301f！（），．：；？［］｡｣､\x00-\x1f\x7f] | \|\|
    """,
    re.VERBOSE,
)


def bare_address(text: str, start: int) -> str:
    """With no space after it, an address ends where its Latin letters give way to the sentence's own.

    A page's title or a query may mix scripts, so there it takes a particle to end it.
    """
    end, depth, in_title = len(text), 0, False
    for found in _LANDMARK.finditer(text, start):
        if found["title"]:
            in_title = True
        elif found["opens"]:
            depth += 1
        elif found["closes"] and depth:
            depth -= 1
        elif not (in_title and (found["list_key"] or found["word"])):
            end = found.start()
            break
    return without_punctuation(text[start:end], "~_" if text.endswith("_", 0, start) else "~")
