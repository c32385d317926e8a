"""Finds which roll of an edited text is which roll made before, so that each stays with its words."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import takewhile
from operator import eq
from typing import NamedTuple

from engine.refusal import Refusal
from games import markup
from games.markup.document import Node
from games.rendering.prose import OlderMarkup, read_revision, rolls_by_tag
from games.store.post_record import PostRecord
from games.writes.composition import Composition

NEAREST_WORDS = 12
# How alike two sets of words must be, from 0 to 1, and by how much more than the next best.
ALIKE, CLEARLY = 0.6, 0.1
_ROLL = "\0"
_SENTENCE_END = re.compile(r"[\n.!?。]")


class Place(NamedTuple):
    """A roll in a text: what it rolls, its label, and the words of its sentence on either side."""

    notation: str
    label: str
    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()

    @property
    def words(self) -> str:
        return " ".join((*self.before, self.label.casefold(), *self.after))


def kept_rolls(record: PostRecord, section: int, composition: Composition) -> list[int | None]:
    """For each roll of the new text, the number of the roll that it is, or None if it has yet to be made."""
    sentences = zip(composition.rolls_by_tag, _sentences(composition.document), strict=True)
    new = dict(
        enumerate(Place(each.expression.notation, each.label, *at) for tag, at in sentences for each in tag)
    )
    kept: list[int | None] = [None] * len(new)
    old = _places(record, section)
    in_text = {number for scope in record.current[section].scopes for tag in scope.rolls for number in tag}
    # A roll that an earlier edit dropped comes back only where none in the text is wanted.
    for are_dropped in (False, True):
        for notation in {each.notation for each in new.values()}:
            made = {
                n: at
                for n, at in old.items()
                if at.notation == notation and (n not in in_text) == are_dropped
            }
            wanted = {n: at for n, at in new.items() if at.notation == notation and kept[n] is None}
            for number, place in _pairs(made, wanted, may_guess=are_dropped):
                kept[place] = number
    return kept


def _places(record: PostRecord, section: int) -> dict[int, Place]:
    """Of each roll made in the section, where it last stood."""
    rolls = {number: each for number, each in record.rolls.items() if each.event.section == section}
    found: dict[int, tuple[tuple[str, ...], tuple[str, ...]]] = {}
    for revision in reversed(record.revisions):
        numbers = {number for scope in revision.scopes for tag in scope.rolls for number in tag}
        if revision.section != section or numbers <= found.keys():
            continue
        try:
            document = read_revision(record, revision)
        except OlderMarkup:
            continue
        for tag, sentence in zip(rolls_by_tag(record, revision, document), _sentences(document), strict=True):
            for each in tag:
                found.setdefault(each.event.number, sentence)
    return {
        number: Place(
            rolls[number].event.roll.notation, record.label(rolls[number]), *found.get(number, ((), ()))
        )
        for number in {**found, **rolls}
    }


def _sentences(document: markup.Document) -> list[tuple[tuple[str, ...], tuple[str, ...]]]:
    """For each roll tag, the words before it and after it. One that stands alone has the last sentence."""
    between = "".join(_flat(document.tree)).casefold().split(_ROLL)
    found = []
    for number in range(len(document.rolls)):
        *earlier, own = _SENTENCE_END.split(between[number][-1000:])
        before, after = _words(own), _words(_SENTENCE_END.split(between[number + 1][:1000])[0])
        if not (before or after):
            before = next(filter(None, map(_words, reversed(earlier))), ())
        found.append((before[-NEAREST_WORDS:], after[:NEAREST_WORDS]))
    return found


def _flat(nodes: Sequence[Node]) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, str):
            yield node
        elif node.kind == "roll":
            yield _ROLL
        else:
            yield from _flat(node.children)


def _words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+", text))


def _same_label(old: Place, new: Place) -> bool:
    return bool(old.label) and old.label == new.label


def _same_lead(old: Place, new: Place) -> bool:
    return bool(old.before) and old.before == new.before


def _pairs(made: dict[int, Place], wanted: dict[int, Place], *, may_guess: bool) -> list[tuple[int, int]]:
    """Takes each pair out of both. They are all of one notation."""
    pairs = []

    def pair(number: int, place: int) -> None:
        pairs.append((number, place))
        del made[number], wanted[place]

    for are_same in (eq, _same_label, _same_lead):
        for number, old in list(made.items()):
            fitting = [place for place, new in wanted.items() if are_same(old, new)]
            rivals = [each for each in made.values() if fitting and are_same(each, wanted[fitting[0]])]
            # Rolls that nothing tells apart keep their order.
            are_twins = len({wanted[each] for each in fitting}) == len(set(rivals)) == 1
            if fitting and (len(fitting) == len(rivals) or are_twins):
                pair(number, fitting[0])
    for number, place in list(_clearly_alike(made, wanted)):
        pair(number, place)
    if made and wanted and len(made) + len(wanted) > 2 and not may_guess:
        notation = next(iter(made.values())).notation
        raise Refusal(
            f"It is not clear which {notation} is the one that was rolled before, so nothing was changed. "
            "Leave the words beside each roll as they were, and reword them in another edit."
        )
    return pairs + list(zip(made, wanted, strict=False))


def _clearly_alike(made: dict[int, Place], wanted: dict[int, Place]) -> Iterator[tuple[int, int]]:
    """Those that are each other's best match by a margin, where the words right beside the roll agree."""
    likeness = {
        (number, place): SequenceMatcher(None, old.words, new.words, autojunk=False).ratio()
        for number, old in made.items()
        for place, new in wanted.items()
    }
    for (number, place), alike in likeness.items():
        if alike < ALIKE:
            continue
        rivals = [(n, place) for n in made if n != number] + [(number, p) for p in wanted if p != place]
        beside = _beside(made[number], wanted[place])
        if all(
            likeness[n, p] + CLEARLY <= alike and _beside(made[n], wanted[p]) <= beside for n, p in rivals
        ):
            yield number, place


def _beside(old: Place, new: Place) -> int:
    """How many words, counted outwards from the roll, are the same."""
    sides = zip(old.before[::-1], new.before[::-1], strict=False), zip(old.after, new.after, strict=False)
    return sum(len(list(takewhile(lambda words: words[0] == words[1], side))) for side in sides)
