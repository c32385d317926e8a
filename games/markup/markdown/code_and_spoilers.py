"""Finds `code`, fenced code and ||spoilers||. They may hold any tag, so they are found first."""

import re
from bisect import bisect_right
from collections import defaultdict, deque
from collections.abc import Iterator

from games.markup.document import Element
from games.markup.markdown.marks import EMPTY_TAG, MASK, Mark, Verbatim, tags
from games.markup.secrecy import Piece
from games.markup.tokens import Sized
from games.markup.writing_systems import UNSPACED

# A roll or a tag's argument is matched only to be passed over.
_LANDMARK = re.compile(
    r"\[\[[^\[\]\n]++\]\]|\[[a-zA-Z]++[^\[\]\n=`|]*+=[^\[\]\n]*+\]|\\[`|]|(?P<ticks>`++)|(?P<bars>\|++)"
)
_TICKS = re.compile("`+")
_LETTER = re.compile(rf"[^\W_{UNSPACED}]")
_LANGUAGE = re.compile(r"[\w+#-]{0,20}[ \t]*\n")
_QUOTE_MARKS = re.compile(r"^(?:> ?)+", re.M)
_SENTENCE_GOES_ON = re.compile(r" *\w")
_FENCE = 3


def with_code_and_spoilers(pieces: list[Piece]) -> list[Piece | Sized]:
    """Each audience's text is read as if the secrets in it were not there, so that they leave no trace."""
    texts: dict[int | None, list[str]] = defaultdict(list)
    for piece in pieces:
        if piece.kind in ("text", "code"):
            texts[piece.secret].append(piece.source if piece.kind == "text" else MASK)
    marks = {secret: deque(_marks("".join(each))) for secret, each in texts.items()}
    offsets: dict[int | None, int] = defaultdict(int)
    result: list[Piece | Sized] = []
    for piece in pieces:
        if piece.kind == "text":
            result += _split(piece, offsets[piece.secret], marks[piece.secret])
            offsets[piece.secret] += len(piece.source)
        else:
            result.append(piece)
            offsets[piece.secret] += 1 if piece.kind == "code" else 0
    return result


def _split(piece: Piece, offset: int, marks: deque[Mark]) -> Iterator[Piece | Sized]:
    done, end = offset, offset + len(piece.source)
    while marks and marks[0].start < end:
        mark = marks[0]
        start, stop = max(mark.start, offset), min(mark.end, end)
        if start > done:
            yield Piece("text", piece.source[done - offset : start - offset], piece.secret)
        if isinstance(mark.token, Verbatim):
            yield Verbatim(piece.source[start - offset : stop - offset]), stop - start
        else:
            yield mark.token if mark.start >= offset else "", stop - start
        done = stop
        if mark.end > end:
            break
        marks.popleft()
    if done < end:
        yield Piece("text", piece.source[done - offset :], piece.secret)


def _marks(text: str) -> list[Mark]:
    if "`" not in text and "||" not in text:
        return []
    runs: dict[int, list[int]] = defaultdict(list)
    for run in _TICKS.finditer(text):
        runs[len(run[0])].append(run.start())
    marks: list[Mark] = []
    position, bars = 0, None
    while found := _LANDMARK.search(text, position):
        position = found.end()
        if text.startswith(EMPTY_TAG, position):
            continue
        if found["ticks"] and (code := _code(text, found, runs[len(found[0])])):
            marks += code
            position = code[-1].end
        elif found["bars"] in ("||", "||||"):
            for start in range(found.start(), position, 2):
                if bars is not None and _ends_spoiler(text, bars, start):
                    opener, closer = tags("spoiler")
                    marks += [Mark(bars, bars + 2, opener), Mark(start, start + 2, closer)]
                    bars = None
                elif not _LETTER.match(text[start - 1 : start]):
                    bars = start
    return sorted(marks, key=lambda mark: mark.start)


def _ends_spoiler(text: str, opener: int, closer: int) -> bool:
    """The bars in `a || b || c` are not a spoiler, and neither is a row of bars."""
    if closer == opener + 2:
        return False
    if not text[closer - 1].isspace():
        return True
    starts_line = opener == 0 or text[opener - 1] == "\n"
    return starts_line or not _SENTENCE_GOES_ON.match(text, closer + 2)


def _code(text: str, opener: re.Match[str], runs: list[int]) -> list[Mark]:
    """`runs` are the places of the runs of backticks that are as long as the opener."""
    start, inside, width = opener.start(), opener.end(), len(opener[0])
    place = bisect_right(runs, start)
    if place == len(runs):
        return []
    body, end = text[inside : runs[place]], runs[place] + width
    if MASK in body:
        return []
    if width >= _FENCE:
        if text.endswith("> ", 0, start):
            body = _QUOTE_MARKS.sub("", body)
        if (language := _LANGUAGE.match(body)) and body[language.end() :].strip():
            body = body[language.end() :]
        return [Mark(start, end, Element("code", body))]
    # Some keyboards give a backtick for an apostrophe, as in don`t.
    if "\n" in body or not body.strip() or _LETTER.match(text[start - 1 : start]):
        return []
    first, last = tags("tt")
    return [Mark(start, inside, first), Mark(inside, end - width, Verbatim()), Mark(end - width, end, last)]
