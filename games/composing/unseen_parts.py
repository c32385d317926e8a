"""Takes out of a page the secrets that its editor may not read, and puts them back after the edit."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import accumulate, groupby
from typing import NamedTuple

from engine.refusal import Refusal
from engine.world.audience import Audience, Viewer
from games import limits, markup
from games.composing.addressees import Addressees
from games.composing.composition import Composition
from games.composing.page_text import PageText
from games.markup.secrecy import cut
from games.markup.tokens import SecretEdge, with_lengths
from games.rendering.prose import scope_of
from games.store.versions import Runs


class _Unseen(NamedTuple):
    """A run of whole secrets, with the audience of each, and its place in the text that the editor had."""

    offset: int
    source: str
    audiences: list[Audience]
    # The space after it that was taken out with it.
    gap: str


def text_for(viewer: Viewer, runs: Runs) -> str:
    """Returns the text that the viewer may read, with no doubled space to show where a secret was."""
    text = ""
    for seen, group in groupby(runs, lambda run: viewer.sees(run[0])):
        if seen:
            source = "".join(each for _, each in group)
            text += source.removeprefix(_gap_between(text, source))
    return markup.tidy(text)


def _gap_between(before: str, after: str) -> str:
    """Returns the space at the start of `after` that only repeats the end of `before`."""
    space = after[: len(after) - len(after.lstrip())]
    while before and not before.endswith(space):
        space = space[:-1]
    return space


def with_unseen_parts(
    edited: Composition, stored: PageText, editor: Viewer, addressees: Addressees
) -> Composition:
    """Each goes back beside the words that it stood by, and never into a [code] or another secret."""
    old, unseen = _taken_apart(stored, editor)
    if not unseen:
        return edited
    new = edited.document.source
    length = len(new) + sum(len(each.source + each.gap) for each in unseen)
    secrets = len(edited.document.secrets) + sum(len(each.audiences) for each in unseen)
    if length > limits.POST_CHARACTERS or secrets > limits.SECRETS_PER_POST:
        raise Refusal("The page would be too long, or have too many private parts. Ask the GM to split it.")
    beside = sorted(
        _free_place(new, each, edited.document.version)
        for each in _followed(old, new, [e.offset for e in unseen])
    )
    # A stray [code] on one side can pair with a [/code] on the other, and swallow a secret's edge.
    for offsets in (beside, [len(new)] * len(unseen), [0] * len(unseen)):
        placed = [
            each._replace(offset=offset, gap=_gap_between(new[:offset], each.gap))
            for each, offset in zip(unseen, offsets, strict=True)
        ]
        with suppress(markup.MarkupError):
            if whole := _joined(edited, new, placed):
                mentioned = [addressees.mentioned(each.name) for each in whole.document.mentions]
                return replace(
                    edited, document=whole.document, audiences=[*whole.audiences], mentioned=mentioned
                )
    raise Refusal("The page cannot be saved with its [code] tags as they are. Close each one with [/code].")


def _taken_apart(stored: PageText, editor: Viewer) -> tuple[str, list[_Unseen]]:
    """Returns the text that the editor had, and what was taken out of it."""

    def is_seen(part: markup.Part) -> bool:
        return editor.sees(stored.audiences[scope_of(part.secret)])

    text = ""
    unseen: list[_Unseen] = []
    for seen, run in groupby(stored.document.parts, is_seen):
        parts = list(run)
        source = "".join(each.source for each in parts)
        if seen:
            gap = _gap_between(text, source)
            text += source.removeprefix(gap)
            unseen[-1:] = [each._replace(gap=gap) for each in unseen[-1:]]
        else:
            scopes = sorted({scope_of(each.secret) for each in parts})
            unseen.append(_Unseen(len(text), source, [stored.audiences[each] for each in scopes], ""))
    return text, unseen


def _followed(old: str, new: str, offsets: Sequence[int]) -> Iterator[int]:
    """Yields where each offset into `old` has gone in `new`."""
    before, after = old.splitlines(keepends=True), new.splitlines(keepends=True)
    was_at, is_at = ([0, *accumulate(map(len, lines))] for lines in (before, after))
    stretches = [
        (was_at[a], was_at[b], is_at[c], is_at[d])
        for _, a, b, c, d in SequenceMatcher(None, before, after).get_opcodes()
        if a < b
    ]
    for offset in offsets:
        # A secret goes with the words before it.
        start, end, new_start, new_end = next((e for e in stretches if offset <= e[1]), (0, 0, 0, 0))
        was, now = old[start:end], new[new_start:new_end]
        if offset - start <= _shared_start(was, now):
            yield new_start + offset - start
        elif 0 < end - offset <= _shared_start(was[::-1], now[::-1]):
            yield new_end - (end - offset)
        else:
            yield new_start + len(now.rstrip("\n"))


def _shared_start(first: str, second: str) -> int:
    differences = (place for place, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(differences, min(len(first), len(second)))


def _free_place(text: str, offset: int, version: int) -> int:
    """Returns the first place from `offset` on that is not inside a word, a tag or a secret."""
    while 0 < offset < len(text) and text[offset - 1 : offset + 1].isalnum():
        offset += 1
    start = depth = 0
    for token, length in with_lengths(cut(text)[0], version):
        if not depth and (offset <= start or (isinstance(token, str) and offset < start + length)):
            return max(offset, start)
        if isinstance(token, SecretEdge):
            depth += -1 if token.entering is None else 1
        start += length
    return len(text)


def _joined(edited: Composition, text: str, unseen: Sequence[_Unseen]) -> PageText | None:
    """Returns the whole text, unless it would be cut anywhere but at the edges of the same secrets."""
    ends = [0, *(each.offset for each in unseen)]
    pairs = [(text[start : each.offset], each) for start, each in zip(ends, unseen, strict=False)]
    rest = text[ends[-1] :]
    source = "".join(words + each.source + each.gap for words, each in pairs) + rest
    document = markup.parse(source, version=edited.document.version)
    spaced = "".join(words + each.gap for words, each in pairs) + rest
    starts: dict[int, int] = {}
    position = 0
    for part in edited.document.parts:
        starts.setdefault(scope_of(part.secret), position)
        position += len(part.source)
    in_order = sorted(
        [
            *((each.offset, False, audience) for each in unseen for audience in each.audiences),
            *((start, True, edited.audiences[scope]) for scope, start in starts.items() if scope),
        ],
        key=lambda each: each[:2],
    )
    if len(in_order) != len(document.secrets) or document.rolls:
        return None
    is_own = [True, *(own for _, own, _ in in_order)]
    own, others = (
        "".join(each.source for each in document.parts if is_own[scope_of(each.secret)] == wanted)
        for wanted in (True, False)
    )
    if (own, others) != (spaced, "".join(each.source for each in unseen)):
        return None
    return PageText(document, [edited.audiences[0], *(audience for _, _, audience in in_order)])
