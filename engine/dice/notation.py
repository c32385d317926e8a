"""Read what a player typed as a list of expressions: all of it, or none."""

import re
from functools import lru_cache
from itertools import accumulate

import msgspec

from engine.dice.bounds import bounds
from engine.dice.grammar import read_term
from engine.dice.labels import split_label
from engine.dice.limits import MAX_DICE, MAX_LENGTH, MAX_LIST, MAX_NESTING, DiceError
from engine.dice.terms import Dice, Stat, Term, leaves

_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_THOUSANDS = re.compile(r"[0-9],[0-9]{3}(?![0-9dD])")


class Expression(msgspec.Struct, frozen=True, omit_defaults=True):
    """One roll, ready to throw."""

    term: Term
    notation: str
    """The canonical spelling, with no label. It parses back to the same term."""
    label: str = ""

    @property
    def dice_count(self) -> int:
        """The dice thrown before any explosion or reroll."""
        return sum(leaf.count for leaf in leaves(self.term) if isinstance(leaf, Dice))

    @property
    def stats(self) -> tuple[str, ...]:
        """The stats that it reads, once each, in lower case and without the @."""
        return tuple(dict.fromkeys(leaf.name for leaf in leaves(self.term) if isinstance(leaf, Stat)))


@lru_cache(maxsize=256)
def parse(text: str) -> tuple[Expression, ...]:
    """One expression for each comma-separated part of the text."""
    _refuse_long(text)
    text = " ".join(_INVISIBLE.sub("", text).split())
    if _UNPRINTABLE.search(text):
        raise DiceError("That roll has an unprintable character in it. Type it afresh.")
    if _THOUSANDS.search(text):
        raise DiceError("A comma starts a new roll. Write 1000 without one, or put a space after the comma.")
    parts = text.split(",")
    if len(parts) > MAX_LIST:
        raise DiceError(f"A list holds up to {MAX_LIST} rolls. Split it in two.")
    expressions = tuple(_expression(part.strip()) for part in parts)
    if sum(expression.dice_count for expression in expressions) > MAX_DICE:
        raise DiceError(f"A roll throws up to {MAX_DICE:,} dice. Use fewer.")
    return expressions


def _expression(text: str) -> Expression:
    typed, label = split_label(text)
    if not typed:
        raise DiceError("A roll is empty. Write one like 1d20+3, with commas only between rolls.")
    _check_brackets(typed)
    term = read_term(typed)
    bounds(term, {})
    notation = str(term)
    # The canonical spelling can be the longer one, and a verifier must be able to read it back.
    _refuse_long(notation)
    return Expression(term, notation, label)


def _refuse_long(text: str) -> None:
    if len(text) > MAX_LENGTH:
        raise DiceError(f"A roll is up to {MAX_LENGTH} characters long, written out in full. Shorten it.")


def _check_brackets(text: str) -> None:
    depths = list(accumulate((character == "(") - (character == ")") for character in text))
    if max(depths) > MAX_NESTING:
        raise DiceError(f"Brackets go up to {MAX_NESTING} deep. Use fewer.")
    if min(depths) < 0 or depths[-1]:
        raise DiceError(f"The brackets in “{text}” don't pair up. Give each ( its ).")
