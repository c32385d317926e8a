"""Finds which roll of an edited text is which roll made before, so that each stays with its words."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache, cached_property
from itertools import takewhile
from typing import NamedTuple

from engine.dice.limits import DiceError
from engine.dice.notation import parse
from engine.refusal import Refusal
from games.composing.composition import Composition
from games.markup.roll_places import Surroundings, surroundings
from games.markup.words import without_common_words, words_of
from games.rendering.prose import OlderMarkup, read_revision, rolls_by_tag
from games.store.post_record import PostRecord

# How alike two words must be, from 0 to 1, for one to be the other with its spelling mended.
RESPELLED = 0.8
# An edit that takes out more words than this is no mending of their spelling.
MOST_RESPELLED = 40


@dataclass(frozen=True)
class Place:
    notation: str
    label: str
    at: Surroundings

    @property
    def sentence(self) -> tuple[object, ...]:
        return self.label, self.at.before, self.at.after

    @cached_property
    def own_words(self) -> frozenset[str]:
        return frozenset(without_common_words((*self.at.before, *words_of(self.label), *self.at.after)))

    @cached_property
    def near_words(self) -> frozenset[str]:
        return self.own_words.union(without_common_words(self.at.earlier))


class Fit(NamedTuple):
    """What an old place and a new one have in common."""

    same_label: bool
    own_words: frozenset[str]
    near_words: frozenset[str]
    same_sentence: bool
    # How many words, counted outwards from the roll, are the same.
    beside: int

    def beats(self, rival: "Fit") -> bool:
        """Whether this is clearly the better fit. The label counts first, then the roll's sentence."""
        if self.same_label != rival.same_label:
            return self.same_label
        if self.own_words != rival.own_words:
            return self.own_words > rival.own_words
        return (
            self != rival
            and self.near_words >= rival.near_words
            and self.same_sentence >= rival.same_sentence
            and self.beside >= rival.beside
        )


def kept_rolls(record: PostRecord, section: int, composition: Composition) -> list[int | None]:
    """For each roll of the new text, the number of the roll that it is, or None if it has yet to be made."""
    tags = zip(composition.rolls_by_tag, surroundings(composition.document), strict=True)
    new = dict(enumerate(Place(each.expression.notation, each.label, at) for tag, at in tags for each in tag))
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
    """Returns where each of the section's rolls last stood."""
    rolls = {number: each for number, each in record.rolls.items() if each.event.section == section}
    found: dict[int, Surroundings] = {}
    notations = {number: each.event.roll.notation for number, each in rolls.items()}
    for revision in reversed(record.revisions):
        numbers = {number for scope in revision.scopes for tag in scope.rolls for number in tag}
        if revision.section != section or numbers <= found.keys():
            continue
        try:
            document = read_revision(record, revision)
        except OlderMarkup:
            continue
        tags = zip(
            document.rolls, rolls_by_tag(record, revision, document), surroundings(document), strict=True
        )
        for tag, made, at in tags:
            numbers_made = [each.event.number for each in made]
            notations |= {n: now for n, now in _read_today(tag.notation, numbers_made) if n not in found}
            found |= {n: at for n in numbers_made if n not in found}
    return {
        n: Place(notations[n], record.label(rolls[n]), found.get(n, Surroundings()))
        for n in {**found, **rolls}
    }


def _read_today(typed: str, numbers: list[int]) -> list[tuple[int, str]]:
    """A tag such as `d66` once meant another roll. While it is unchanged, it keeps the roll that it got."""
    try:
        notations = [each.notation for each in parse(typed, typed=True)]
    except DiceError:
        return []
    return list(zip(numbers, notations, strict=True)) if len(numbers) == len(notations) else []


def _pairs(made: dict[int, Place], wanted: dict[int, Place], *, may_guess: bool) -> list[tuple[int, int]]:
    """Pairs earlier rolls with places in the new text. All have the same notation."""
    if not made or not wanted:
        return []
    made = _respelled(made, wanted.values())
    pairs: list[tuple[int, int]] = []
    if not _only_gained_words(made, wanted):
        fit, before = cache(lambda number, place: _fit(made[number], wanted[place])), None
        while before != len(pairs):
            before = len(pairs)
            for number in list(made):
                if (place := _clear_place(number, made, wanted, fit)) is not None:
                    pairs.append((number, place))
                    del made[number], wanted[place]
        if made and wanted and len(made) + len(wanted) > 2 and not may_guess:
            notation = next(iter(made.values())).notation
            raise Refusal(
                f"It is not clear which {notation} is the one that was rolled before, so nothing was "
                "changed. Leave the words beside each roll as they were, and reword them in another edit."
            )
    return pairs + list(zip(made, wanted, strict=False))


def _respelled(made: Mapping[int, Place], wanted: Iterable[Place]) -> dict[int, Place]:
    """The old places, with each word that is gone put as the new word that it looks like."""
    old = {word for each in made.values() for word in each.own_words}
    new = {word for each in wanted for word in each.own_words}
    gone, come = old - new, sorted(new - old)
    if len(gone) > MOST_RESPELLED:
        return dict(made)
    mended = {word: like for word in gone for like in get_close_matches(word, come, 1, RESPELLED)}
    return {
        number: Place(
            each.notation,
            each.label,
            Surroundings(*(tuple(mended.get(word, word) for word in part) for part in each.at)),
        )
        for number, each in made.items()
    }


def _only_gained_words(made: Mapping[int, Place], wanted: Mapping[int, Place]) -> bool:
    return len(made) == len(wanted) and all(
        old.label in ("", new.label)
        and set(old.at.before) <= set(new.at.before)
        and set(old.at.after) <= set(new.at.after)
        for old, new in zip(made.values(), wanted.values(), strict=True)
    )


def _fit(old: Place, new: Place) -> Fit:
    sides = (
        zip(old.at.before[::-1], new.at.before[::-1], strict=False),
        zip(old.at.after, new.at.after, strict=False),
    )
    return Fit(
        bool(old.label) and old.label == new.label,
        old.own_words & new.own_words,
        old.near_words & new.near_words,
        old.sentence == new.sentence,
        sum(len(list(takewhile(lambda words: words[0] == words[1], side))) for side in sides),
    )


def _clear_place(
    number: int, made: Mapping[int, Place], wanted: Mapping[int, Place], fit: Callable[[int, int], Fit]
) -> int | None:
    """The place that fits the roll best, if no other roll fits it as well and half of its words are there."""
    place = _best(wanted, lambda each: fit(number, each))
    if place is None or _best(made, lambda each: fit(each, place)) != number:
        return None
    found, words = fit(number, place), made[number].own_words
    has_half = bool(words) and 2 * len(words & found.near_words) >= len(words)
    return place if found.same_label or found.same_sentence or has_half else None


def _best(places: Mapping[int, Place], fit: Callable[[int], Fit]) -> int | None:
    """The one that beats all the others. Of those that nothing tells apart, it is the first."""
    best = None
    for each in places:
        if best is None or fit(each).beats(fit(best)):
            best = each
    is_clear = best is not None and all(
        fit(best).beats(fit(each)) or (fit(best), places[best].sentence) == (fit(each), place.sentence)
        for each, place in places.items()
    )
    return best if is_clear else None
