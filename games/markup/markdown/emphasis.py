"""Finds a paragraph's *italic*, **bold** and ~~struck~~ words.

CommonMark's rules pair the marks. Which marks may open and close is decided here, since its own test would
take the stars of 2*3*4 and f**k, and miss those in Chinese and Japanese, which have no spaces.
"""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline.state_inline import Delimiter, StateInline
from markdown_it.token import Token

from games.markup.markdown.marks import BLOCK, MASK, SPLIT, Mark, tags
from games.markup.tokens import Closer
from games.markup.writing_systems import ACCENTS, RIGHT_TO_LEFT, UNSPACED

_RUN = re.compile(r"\*+|_+|~+")
_FACE = re.compile(r"(?<!\w)(?:([-^;.*=@+'\"])_++\1|>_++<|<_++>|\*[-.^]\*)(?!\w)")
_LETTER = re.compile(rf"[^\W_]|[{ACCENTS}]")
_SPACED_LETTER = re.compile(rf"[^\W_{UNSPACED}]|[{ACCENTS}]")
# Hebrew and Arabic join "and" and "the" to the front of a word.
_PREFIX = re.compile(f"[{RIGHT_TO_LEFT}]")
_TIMES = re.compile(rf"[)\]%{MASK}]\*+[0-9(@]")
_NAMES = {"em": "i", "strong": "b", "s": "s"}


def _sides(text: str, start: int, end: int) -> tuple[bool, bool]:
    """Whether this run of marks may open a style, and whether it may close one."""
    before, after, mark = text[start - 1 : start] or " ", text[end : end + 1] or " ", text[start]
    if after == SPLIT or end - start > 3 or (mark == "~" and end - start != 2):
        return False, False
    if mark == "_":
        starts_words = after.isalnum() or after in f"*~\"'“‘«¿¡([.…{MASK}{BLOCK}"
        opens = starts_words and not _LETTER.match(before) and before != "\\"
        return opens, not before.isspace() and not _LETTER.match(after)
    is_double = end - start > 1
    in_word = _SPACED_LETTER.match(before) and not (is_double and _PREFIX.match(before))
    opens = not after.isspace() and not in_word and not (start and _TIMES.match(text, start - 1))
    goes_on = _SPACED_LETTER.match(after) and (not is_double or after.isdigit())
    return opens, not before.isspace() and not goes_on


def _run(state: StateInline, silent: bool) -> bool:
    run = _RUN.match(state.src, state.pos)
    if silent or not run:
        return False
    opens, closes = _sides(state.src, *run.span())
    mark, width = run[0][0], 2 if run[0] == "~~" else 1
    for start in range(run.start(), run.end(), width) if opens or closes else ():
        token = state.push("text", "", 0)
        token.content, token.meta = mark * width, {"start": start}
        length = 0 if mark == "~" else len(run[0])
        state.delimiters.append(Delimiter(ord(mark), length, len(state.tokens) - 1, -1, opens, closes))
    state.pos = run.end()
    return True


def _words(state: StateInline, silent: bool) -> bool:
    run = _RUN.search(state.src, state.pos)
    end = run.start() if run else state.posMax
    if end == state.pos:
        return False
    # The library takes marks in neighbouring tokens for one run.
    state.push("text", "", 0)
    state.pos = end
    return True


_PARSER = MarkdownIt("zero").enable(["emphasis", "strikethrough"]).disable("fragments_join")
_PARSER.inline.ruler.before("text", "words", _words)
_PARSER.inline.ruler.before("text", "run", _run)


def emphasis_in(text: str) -> list[Mark]:
    if not _RUN.search(text):
        return []
    tokens: list[Token] = []
    _PARSER.inline.parse(_FACE.sub(lambda face: MASK * len(face[0]), text), _PARSER, {}, tokens)
    marks: list[Mark] = []
    waiting: list[Closer] = []
    for token in (each for each in tokens if each.nesting):
        start, width = token.meta["start"], len(token.markup)
        if token.nesting > 0:
            opener, closer = tags(_NAMES[token.tag])
            waiting.append(closer)
            # Of the two marks of bold, the library keeps the inner one.
            start -= 1 if token.tag == "strong" else 0
            marks.append(Mark(start, start + width, opener))
        else:
            marks.append(Mark(start, start + width, waiting.pop()))
    return marks
