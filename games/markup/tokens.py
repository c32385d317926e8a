"""Reads the text between secrets into words, tags, rolls, addresses and mentions."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from msgspec import Struct

from games.markup.addresses import bracketless, link_address, picture_address, without_punctuation
from games.markup.bare_address import bare_address
from games.markup.document import Element
from games.markup.roll_forms import roll_at
from games.markup.secrecy import Piece
from games.markup.tags import KINDS, SINCE, attributes, main_value, unquoted, value_of
from games.markup.versions import BBCODE_ONLY, WITH_MARKDOWN
from games.markup.writing_systems import ACCENTS, UNSPACED


class Opener(Struct):
    name: str
    kind: str
    value: str
    source: str
    is_closed: bool = False


class Closer(Struct):
    name: str
    kind: str
    source: str
    opener: Opener | None = None


class Roll(Struct, frozen=True):
    notation: str
    label: str
    source: str


class SecretEdge(Struct, frozen=True):
    entering: int | None
    """The secret that starts here, or None where one ends."""


Token = str | Element | Opener | Closer | Roll | SecretEdge

# A token, with how many characters of the source it stands for.
Sized = tuple[Token, int]

# No branch reads past a bounded number of brackets, or a bounded quotation, so scanning is linear.
_FIRST_TOKEN = re.compile(
    r"""
      \[\[ (?P<dice>[^\[\]\n]++) \]\]
    | \[ [ ]*+ (?P<slash>/[ ]*+)? (?P<name>[a-zA-Z]++[1-6]?|\*) [ ]*+
        (?P<argument> (?:="[^"\n]{0,200}+")? [^\[\]\n]*+ ) \]
    | (?P<aside> \(\( | \)\)(?!\)) )
    | (?<![\w@/.]) (?P<address> (?ai:https?://|www\.) \w [^\s<>\[\]\\"“”—\x00-\x1f\x7f]*+ )
    | (?<![\w@/]) @ (?: ["“] (?P<long_name>[^"“”\[\]\n]{1,150}+) ["”] | (?P<short_name>\w(?:[.-]?\w)*) )
    """,
    re.VERBOSE,
)
_LETTER = rf"[\w{ACCENTS}]"
# Where words have no spaces between them, an address or a mention may come straight after a letter.
_AFTER_A_WORD = rf"(?<![^\W_{UNSPACED}])"
_TOKEN = re.compile(
    rf"""
      \[\[ (?P<dice>[^\[\]\n]++) \]\]
    | (?P<other_roll> \[\[ | (?m:^) [ ]*+ [/!] [rR] )
    | \[ [ ]*+ (?P<slash>/[ ]*+)? (?P<name>[a-zA-Z]++[1-6]?|\*) [ ]*+
        (?P<argument> (?: (?:="[^"\n]{{0,200}}+")? [^\[\]\n=]*+ (?:="[^"\n]{{0,200}}+")? [^\[\]\n]*+ )
          (?: \[[^\[\]\n/]{{0,40}}+\] [^\[\]\n]*+ ){{0,8}}+ ) \]
    | (?P<aside> \(\( | \)\)(?!\)) )
    | {_AFTER_A_WORD} (?<![@/.]) (?P<address> (?ai:https?://|www\.) \w )
    | {_AFTER_A_WORD} (?<![@/]) (?<!\w_) [@＠] (?:
          ["“«「] (?P<long_name>[^"“”«»「」\[\]\n]{{1,150}}+) ["”»」]
        | (?P<short_name>\w(?:[-.・·\u200c]?{_LETTER})*) )
    """,
    re.VERBOSE,
)
_SPACED_ADDRESS = re.compile(r"""["']?(?:https?://|www\.|mailto:)""", re.I)
_DIE = re.compile(r"(?<![^\W_])\d*+d(?:[\d%]|f(?![a-z]))|\ddf", re.I)
_EDGES = {
    name: re.compile(rf"\[ *+(?:(/) *+{name} *+\]|{name}(?![a-z]))", re.I | re.A)
    for name, kind in KINDS.items()
    if kind in ("roll", "picture", "link")
}


def with_lengths(pieces: Iterable[Piece | Sized], version: int) -> list[Sized]:
    """Reads each piece that is not a token already."""
    found: list[Sized] = []
    for piece in pieces:
        if not isinstance(piece, Piece):
            found.append(piece)
            continue
        length = len(piece.source)
        match piece.kind:
            case "text":
                found.extend(_scan(piece.source, version))
            case "code":
                found.append((Element("code", piece.value, opener=piece.source), length))
            case "roll":
                found.append((_roll(piece.source, unquoted(piece.value), piece.source), length))
            case "open":
                found.append((SecretEdge(piece.secret), length))
            case "close":
                found.append((SecretEdge(None), length))
    _pair(token for token, _ in found)
    return found


def _pair(tokens: Iterable[Token]) -> None:
    """Gives each closing tag the latest opening tag of its name, within the same secret."""
    scopes: list[defaultdict[str, list[Opener]]] = [defaultdict(list)]
    for token in tokens:
        if isinstance(token, Opener) and not token.is_closed:
            scopes[-1][token.name].append(token)
        elif isinstance(token, Closer) and not token.opener and (waiting := scopes[-1][token.name]):
            token.opener = waiting.pop()
            token.opener.is_closed = True
        elif isinstance(token, SecretEdge):
            if token.entering is None:
                scopes.pop()
            else:
                scopes.append(defaultdict(list))


def _scan(text: str, version: int) -> Iterator[Sized]:
    pattern = _FIRST_TOKEN if version == BBCODE_ONLY else _TOKEN
    done = position = 0
    while found := pattern.search(text, position):
        read = _read(found, version)
        if read is None:
            position = found.start() + 1
            continue
        if found.start() > done:
            yield text[done : found.start()], found.start() - done
        token, done = read
        position = done
        yield token, done - found.start()
    if done < len(text):
        yield text[done:], len(text) - done


def _read(found: re.Match[str], version: int) -> tuple[Token, int] | None:
    """The token that starts at a match and where it ends, or None if it is only text after all."""
    source = found[0]
    if found["name"]:
        return _tag(found, version)
    if found["dice"] and _DIE.search(source):
        return _roll(found["dice"], "", source), found.end()
    if found["dice"] and version == BBCODE_ONLY:
        return None
    if found["dice"] or found.groupdict().get("other_roll"):
        roll = roll_at(found.string, found.start())
        return roll and (_roll(roll[0], "", found.string[found.start() : roll[1]]), roll[1])
    if found["aside"]:
        edge = Opener("((", "aside", "", source) if source == "((" else Closer("((", "aside", source)
        return edge, found.end()
    if found["address"]:
        return _bare_address(found, version)
    if version >= WITH_MARKDOWN and found["short_name"] and found.string.endswith("_", 0, found.start()):
        source = source.rstrip("_")
    name = (found["long_name"] or source[1:]).strip()
    return (Element("mention", name, opener=source), found.start() + len(source)) if name else None


def _bare_address(found: re.Match[str], version: int) -> tuple[Token, int]:
    start = found.start()
    if version == BBCODE_ONLY:
        typed = without_punctuation(found[0])
        address = link_address(typed)
    else:
        typed = bare_address(found.string, start)
        address = link_address(bracketless(typed))
        if address and "[" in typed:
            address = address.removesuffix(bracketless(typed)) + typed
    return Element("link", address, (typed,)) if address else typed, start + len(typed)


def _tag(found: re.Match[str], version: int) -> tuple[Token, int] | None:
    name, argument = found["name"].lower(), found["argument"].strip()
    kind = KINDS.get(name)
    if kind is None or version < SINCE.get(kind, version):
        return None
    if found["slash"]:
        return None if argument else (Closer(name, kind, found[0]), found.end())
    if version >= WITH_MARKDOWN and kind == "link" and _SPACED_ADDRESS.match(argument):
        argument = "=" + argument
    if argument and "=" not in argument:
        return None
    if kind in ("roll", "picture") or (kind == "link" and not main_value(argument)):
        return _verbatim(found, name, argument, version)
    value = value_of(name, argument, version)
    return None if value is None else (Opener(name, kind, value, found[0]), found.end())


def _verbatim(found: re.Match[str], name: str, argument: str, version: int) -> tuple[Token, int] | None:
    """A tag that holds dice or an address instead of prose."""
    text, kind, given = found.string, KINDS[name], main_value(argument)
    edge = _EDGES[name].search(text, found.end())
    if edge is None or not edge[1]:
        if kind == "picture" and (address := picture_address(given)):
            return Element("picture", address, opener=found[0]), found.end()
        return None
    body, source = text[found.end() : edge.start()].strip(), text[found.start() : edge.end()]
    if kind == "roll":
        roll = _roll(body, given, source) if body else _roll(given, "", source)
        return roll, edge.end()
    has_query = version >= WITH_MARKDOWN and "?" in body.partition("[")[0] and "[/" not in body
    target = bracketless(body) if has_query else body
    if kind == "link":
        address = link_address(target)
        return (Element("link", address, (body,), found[0], edge[0]), edge.end()) if address else None
    details = attributes(argument)
    if address := picture_address(target):
        description = details.get("alt", "")
    elif "[" not in body and (address := picture_address(given)):
        description = body
    else:
        return None
    width = re.match(r"[0-9]{1,4}(?![0-9%])", details.get("width", given))
    return Element(
        "picture", address, (description,), source, number=int(width[0]) if width else 0
    ), edge.end()


def _roll(notation: str, label: str, source: str) -> Roll:
    notation = notation.strip()
    if notation.startswith("[[") and notation.endswith("]]"):
        notation = notation[2:-2].strip()
    return Roll(notation, label, source)
