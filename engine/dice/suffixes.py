"""What `4d6` and each suffix after it mean, and which of them make no sense together."""

import re

from msgspec.structs import replace

from engine.dice.limits import MAX_SIDES, DiceError
from engine.dice.terms import Arithmetic, Condition, Dice, Keep, Negative, Term, leaves

_SUFFIX = re.compile(r"([a-z!]*)([<>=]*)([0-9]*)")
_KEEPS = {"kh": "kh", "h": "kh", "kl": "kl", "l": "kl", "dh": "dh", "dl": "dl"}


def read_dice(handful: str, suffixes: list[str]) -> Dice:
    count, _, sides = handful.partition("d")
    dice = Dice(int(count or 1), int({"%": 100, "f": 3}.get(sides, sides)), fate=sides == "f")
    if not 1 <= dice.sides <= MAX_SIDES:
        raise DiceError(f"A die has from 1 to {MAX_SIDES:,} sides. Use one such as d6 or d100.")
    for suffix in suffixes:
        dice = _with_suffix(dice, suffix.replace(" ", ""))
    if dice.fate and (dice.reroll or dice.explode or dice.target):
        raise DiceError("Fate dice can't explode, be rerolled or count successes. Use plain ones, as in 4dF.")
    _refuse_endless(dice)
    return dice


def with_advantage(term: Term, word: str) -> Term:
    """Give `adv` or `dis` at the end of an expression to its d20, or to its only dice."""
    handfuls = [leaf for leaf in leaves(term) if isinstance(leaf, Dice)]
    if len(handfuls) > 1:
        handfuls = [dice for dice in handfuls if dice.sides == 20 and not dice.keep]
    if len(handfuls) != 1:
        raise DiceError(f"It isn't clear which die has {word}. Put it right after one, as in 1d20{word}+3.")
    return _swap(term, handfuls[0], _thrown_twice(handfuls[0], word))


def _with_suffix(dice: Dice, suffix: str) -> Dice:
    parts = _SUFFIX.fullmatch(suffix)
    assert parts, "the grammar admits no other suffix"
    word, comparison, digits = parts.groups()
    if word.startswith(("adv", "dis")):
        return _thrown_twice(dice, word)
    if word in ("k", "d"):
        raise _highest_or_lowest(dice, word, digits or "1")
    if word in _KEEPS:
        _only_once(dice, dice.keep, "keeps or drops")
        return replace(dice, keep=Keep(_KEEPS[word], int(digits or 1)))
    if word in ("r", "ro"):
        _only_once(dice, dice.reroll, "rerolls")
        return replace(dice, reroll=Condition(comparison or "=", int(digits or 1)), reroll_once=word == "ro")
    if word == "!" and comparison:
        faces = comparison + digits
        raise DiceError(
            f"“{dice}!{faces}” can mean two things. Write {dice}e{faces} to explode on those faces, "
            f"or {dice}!t{faces} to count them as successes."
        )
    if word in ("!", "e"):
        _only_once(dice, dice.explode, "explodes")
        return replace(dice, explode=Condition(comparison or "=", int(digits or dice.sides)))
    _only_once(dice, dice.target, "counts successes")
    return replace(dice, target=Condition(comparison or ">=", int(digits)))


def _highest_or_lowest(dice: Dice, word: str, number: str) -> DiceError:
    if word == "k":
        return DiceError(
            f"Keep which? Write {dice}kh{number} for the highest, or {dice}kl{number} for the lowest."
        )
    return DiceError(
        f"Write {dice}+d{number} to add a die, {dice}dl{number} to drop the lowest, "
        f"or {dice}dh{number} to drop the highest."
    )


def _only_once(dice: Dice, earlier: Condition | Keep | None, does: str) -> None:
    if earlier:
        raise DiceError(f"{dice} already {does}. Give it only one rule of that kind.")


def _thrown_twice(dice: Dice, word: str) -> Dice:
    rule = "kh" if word.startswith("adv") else "kl"
    if dice.count != 1 or dice.keep:
        raise DiceError(
            f"Use {word} once, on a single die, as in 1d20 {word}. "
            f"With more dice, say how many to keep, as in 3d6{rule}2."
        )
    return replace(dice, count=2, keep=Keep(rule, 1))


def _refuse_endless(dice: Dice) -> None:
    rerolled = dice.matching(None if dice.reroll_once else dice.reroll)
    exploding = dice.matching(dice.explode)
    both = range(max(rerolled.start, exploding.start), min(rerolled.stop, exploding.stop))
    if len(rerolled) + len(exploding) - len(both) == dice.sides:
        raise DiceError(f"{dice} would never stop: every face rolls again. Leave at least one that stands.")


def _swap(term: Term, old: Dice, new: Dice) -> Term:
    match term:
        case Arithmetic():
            return Arithmetic(_swap(term.left, old, new), term.sign, _swap(term.right, old, new))
        case Negative():
            return Negative(_swap(term.term, old, new))
    return new if term is old else term
