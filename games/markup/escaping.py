"""Splits whatever Markdown might read in a text with an empty tag, which shows as nothing on any forum."""

import re

from games.markup.markdown.marks import EMPTY_TAG
from games.markup.writing_systems import UNSPACED

# One of these might pair with another in the text that this one is put into.
_FAR_REACHING = re.compile(r"`+|\|\|+")
_MARK = re.compile(
    rf"""
      (?<![^\W_{UNSPACED}]) (?:\*|_++)(?=[^\s*]) | \*{{2,}}+(?=\S) | ~~++(?=\S)
    | (?:\*++|_++|~~++|\\)\Z | \\(?=[-*_~|`\[>\#+.)]) | \](?=\() | <(?=http|\Z)
    | ^(?:[-*+](?=[ \t]|--|$) | \#++(?=[ ]|\Z) | >++(?=[ ]|$) | [0-9]++[.)](?=[ \t]|$))
    | ^[ \t]++(?:[-*+>]|[0-9]++[.)])(?=[ \t>]|$)
    """,
    re.VERBOSE | re.MULTILINE,
)


def with_markdown_split(text: str, *, has_markdown: bool) -> str:
    """Most stars and dashes are not Markdown, so they are split only in a text that is known to have some."""
    text = _FAR_REACHING.sub(rf"\g<0>{EMPTY_TAG}", text)
    return _MARK.sub(rf"\g<0>{EMPTY_TAG}", text) if has_markdown else text
