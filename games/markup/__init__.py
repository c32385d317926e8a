"""Forgiving BBCode and Markdown: what a post says, who may read each piece of it, and how it looks."""

from games.markup.document import (
    MAX_NESTING,
    SPOILER_END,
    SPOILER_START,
    Action,
    Document,
    Fragment,
    MarkupError,
    Mention,
    Part,
    Picture,
    RollTag,
    Secret,
)
from games.markup.in_character import Stretch, in_character
from games.markup.parsing import parse, tidy, version_for_edit
from games.markup.quoting import literal, private, quotable, quote
from games.markup.rendering import render
from games.markup.secrecy import cut_paste, refuse_mistyped_secrets
from games.markup.versions import LATEST

__all__ = [
    "LATEST",
    "MAX_NESTING",
    "SPOILER_END",
    "SPOILER_START",
    "Action",
    "Document",
    "Fragment",
    "MarkupError",
    "Mention",
    "Part",
    "Picture",
    "RollTag",
    "Secret",
    "Stretch",
    "cut_paste",
    "in_character",
    "literal",
    "parse",
    "private",
    "quotable",
    "quote",
    "refuse_mistyped_secrets",
    "render",
    "tidy",
    "version_for_edit",
]
