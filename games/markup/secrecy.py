"""Cuts a post at its secrets before any other tag is read, so that no other tag can expose one."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import Literal

from msgspec import Struct

from engine.reading.pasted.lines import PastedSecret
from engine.secret_marks import SECRET_TAGS, as_typed, secret_marks
from games.markup.document import MarkupError, Part, Secret

_LANDMARK = re.compile(
    r"\[\s*+(?:(?P<code>(?ai:code)\s*+(?:=[^\[\]\n]*+)?\])"
    rf"|(?P<slash>/\s*+)?(?P<name>(?ai:{'|'.join(SECRET_TAGS)}))\b)"
)
_CODE_CLOSER = re.compile(r"\[\s*+/\s*+(?ai:code)\s*+\]")
_REST_OF_TAG = re.compile(r"([^\[\]\n]*+)\]")
# "[Note: back on Monday]" and "[secret door]" are prose, so these words need more to make a tag.
_EVERYDAY_WORDS = ("note", "gm", "secret")
_SURELY_A_TAG = re.compile(r"\s*+(?:\]|\Z|(?:\w++\s*+)?=)")
_BEFORE_NAMES = re.compile(r"\s*+(?:(?:to|for|users?|names?)\s*+[=:]|(?:to|for)\s|[=:])?", re.I)
_BETWEEN_NAMES = re.compile(r'[,;]|["”]\s++["“]')
_ONLY_DICE = re.compile(r"\d*+d[\d%f](?:[^\s\[\]]| (?![a-z]{2})| (?=adv|dis))*", re.I)


class Piece(Struct, frozen=True):
    kind: Literal["text", "code", "open", "close", "roll"]
    source: str
    secret: int | None
    value: str = ""
    """The inside of a code block, or the label of a GM's roll."""


class _Opened(Struct, frozen=True):
    name: str
    argument: str
    secret: int
    piece: int


def cut(text: str) -> tuple[list[Piece], list[Secret]]:
    return _Cutter(text).cut()


def refuse_mistyped_secrets(text: str, stored: str = "") -> None:
    """Refuses new text with a mistyped secret, unless `stored`, which it replaces, had the same mark."""
    for mark in Counter(_unread_marks(text)) - Counter(_unread_marks(stored)):
        raise MarkupError(
            f"“{mark}” looks like a secret, but it would hide nothing here. Write [private]…[/private] for "
            "the GM, [private=Name]…[/private] for someone else, or [gmroll]1d20[/gmroll] for a roll. "
            "To show it as text, put it inside [code]…[/code]."
        )


def _unread_marks(text: str) -> Iterator[str]:
    """Leaves out those in a secret for the GM alone, which is as hidden as they could have asked."""
    pieces, secrets = cut(text)
    for piece in pieces:
        if piece.kind == "text" and (piece.secret is None or secrets[piece.secret].names):
            yield from map(as_typed, secret_marks(piece.source))


def cut_paste(text: str) -> list[str | PastedSecret]:
    """Splits pasted text into its open stretches and its outermost secrets, each kept whole."""
    refuse_mistyped_secrets(text)
    pieces, secrets = cut(text)
    parts: list[str | PastedSecret] = []
    inside: list[str] = []
    for piece in pieces:
        if piece.secret is None:
            parts.append(piece.source)
        elif piece.kind == "close" and secrets[piece.secret].parent is None:
            opener, *body = inside
            tag = re.findall("[a-z]+", opener.lower())[0]
            parts.append(PastedSecret(opener, "".join(body), piece.source, tag, secrets[piece.secret].names))
            inside = []
        else:
            inside.append(piece.source)
    return parts


def parts_of(pieces: list[Piece]) -> tuple[Part, ...]:
    runs = groupby(pieces, key=lambda piece: piece.secret)
    return tuple(Part("".join(piece.source for piece in run), secret) for secret, run in runs)


class _Cutter:
    def __init__(self, text: str) -> None:
        self.text = text
        self.done = 0
        self.pieces: list[Piece] = []
        self.secrets: list[Secret] = []
        self.opened: list[_Opened] = []
        self.code_can_close = True

    @property
    def secret(self) -> int | None:
        return self.opened[-1].secret if self.opened else None

    def cut(self) -> tuple[list[Piece], list[Secret]]:
        position = 0
        while found := _LANDMARK.search(self.text, position):
            if found["code"]:
                self.code(found)
            elif found["slash"]:
                self.close(found)
            else:
                self.open(found)
            position = max(found.end(), self.done)
        if self.opened:
            last = self.opened[-1]
            raise MarkupError(
                f"{_excerpt(self.pieces[last.piece].source)} is never closed. Put [/{last.name}] where the "
                "secret ends, or put the tag inside [code]…[/code] to show it as text."
            )
        self.text_up_to(len(self.text))
        return self.pieces, self.secrets

    def text_up_to(self, end: int) -> None:
        if end > self.done:
            self.take("text", end)

    def take(self, kind: Literal["text", "code", "open", "close"], end: int, value: str = "") -> None:
        self.pieces.append(Piece(kind, self.text[self.done : end], self.secret, value))
        self.done = end

    def code(self, opener: re.Match[str]) -> None:
        closer = _CODE_CLOSER.search(self.text, opener.end()) if self.code_can_close else None
        if closer is None:
            self.code_can_close = False
            return
        body = self.text[opener.end() : closer.start()]
        _refuse_runaway_code(body)
        self.text_up_to(opener.start())
        self.take("code", closer.end(), body)

    def open(self, found: re.Match[str]) -> None:
        name = found["name"].lower()
        if name in _EVERYDAY_WORDS and not _SURELY_A_TAG.match(self.text, found.end()):
            return
        rest = self.rest_of_tag(found)
        lead = _BEFORE_NAMES.match(rest[1])
        argument = rest[1][lead.end() if lead else 0 :].strip()
        self.text_up_to(found.start())
        self.secrets.append(Secret(() if name == "gmroll" else _names(argument), self.secret))
        self.opened.append(_Opened(name, argument, len(self.secrets) - 1, len(self.pieces)))
        self.take("open", rest.end())

    def close(self, found: re.Match[str]) -> None:
        name = found["name"].lower()
        rest = self.rest_of_tag(found)
        if not self.opened:
            raise MarkupError(
                f"[/{name}] closes a secret that was never opened, so everyone would see the text before it. "
                f"Start the secret with [{name}]{'' if name == 'gmroll' else f' or [{name}=Name]'}."
            )
        last = self.opened[-1]
        if last.name != name:
            raise MarkupError(f"[{last.name}] is closed by [/{name}]. Close it with [/{last.name}] first.")
        if rest[1].strip()[:1] not in ("", "="):
            raise MarkupError(f"{_excerpt(found[0] + rest[0])} is not a closing tag. Write [/{name}].")
        self.text_up_to(found.start())
        self.mark_roll(last)
        self.take("close", rest.end())
        self.opened.pop()

    def rest_of_tag(self, found: re.Match[str]) -> re.Match[str]:
        if rest := _REST_OF_TAG.match(self.text, found.end()):
            return rest
        name = found["name"].lower()
        raise MarkupError(
            f"The tag that starts “{_excerpt(self.text[found.start() :])}” is missing its ]. "
            f"Write a secret as [{name}=Name]…[/{name}]."
        )

    def mark_roll(self, opened: _Opened) -> None:
        body = self.pieces[-1]
        is_plain = len(self.pieces) == opened.piece + 2 and body.kind == "text"
        if opened.name == "gmroll":
            if not is_plain:
                raise MarkupError("[gmroll] holds one roll and nothing else, like [gmroll]1d20+3[/gmroll].")
            self.pieces[-1] = Piece("roll", body.source, body.secret, opened.argument)
        elif opened.name == "secret" and is_plain and _ONLY_DICE.fullmatch(body.source.strip()):
            self.pieces[-1] = Piece("roll", body.source, body.secret)


def _refuse_runaway_code(body: str) -> None:
    """A forgotten [/code] would pair with a later block's, and print the secrets in between."""
    holds_secret = False
    for found in _LANDMARK.finditer(body):
        if found["code"] and holds_secret:
            raise MarkupError(
                "A [code] is still open where a secret starts, so everyone would see the secret. "
                "Put [/code] where the code ends."
            )
        holds_secret = holds_secret or bool(found["name"])


def _names(argument: str) -> tuple[str, ...]:
    # Quotes do not protect a comma: other forums write a list of names as "Ash, Bo".
    if sum(argument.count(mark) for mark in "'‘’") == 2:
        argument = _unquoted(argument)
    names = (name.strip().removeprefix("@").strip('"“”„').strip() for name in _BETWEEN_NAMES.split(argument))
    bare = (_unquoted(name).removeprefix("@").strip() for name in names)
    return tuple(dict.fromkeys(name for name in bare if name))


def _unquoted(name: str) -> str:
    return name[1:-1].strip() if len(name) > 1 and name[0] in "'‘’" and name[-1] in "'‘’" else name


def _excerpt(source: str) -> str:
    line = source[:41].partition("\n")[0]
    return line if len(line) <= 40 else line[:40] + "…"
