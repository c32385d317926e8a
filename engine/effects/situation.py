"""What an effect's formulas and its "if" can read: who uses it, on whom, and how it has gone so far."""

import operator
import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache

from msgspec import Struct

from engine.consequence import SOURCE, TARGET, USER, Amount
from engine.dice import distribution, rolling
from engine.dice.outcome import Modifier
from engine.dice.single_roll import one_roll, split_sign
from engine.dice.terms import Dice, within
from engine.names import did_you_mean
from engine.refusal import Refusal
from engine.world.character import Character
from engine.world.state import State

COMPARISON = re.compile(r"([^<>=!]+?) ?(>=|<=|!=|=|<|>) ?([^<>=!]+)")
# A name in a comparison, where the @ is left out.
BARE_NAME = re.compile(r"[^\W\d]\w*")
_COMPARE = {
    ">=": operator.ge,
    "<=": operator.le,
    "!=": operator.ne,
    "=": operator.eq,
    "<": operator.lt,
    ">": operator.gt,
}
_NAME = re.compile(r"@(\w+)")
_WHOLE = re.compile(r"-?[0-9]{1,12}")


class Sway(Struct, frozen=True):
    """A roll as passives have changed it. `dice` are those that are added to the roll's own `notation`."""

    notation: str
    modifiers: tuple[Modifier, ...] = ()
    dice: str = ""
    notes: tuple[str, ...] = ()
    # The name of what makes it fail.
    fails: str = ""
    critical_on: int | None = None
    hits_are_critical: bool = False
    # 1 with advantage, and -1 with disadvantage.
    edge: int = 0
    # The name of what makes it succeed.
    passes: str = ""


class Situation(Struct, frozen=True):
    """`numbers` are such as the `amount` declared with a move, and the `total` and `natural` of its roll."""

    user: Character
    target: Character | None = None
    tags: frozenset[str] = frozenset()
    numbers: Mapping[str, int] = {}
    # What passives make of the roll, for telling its odds.
    sway: Sway | None = None
    # Whoever caused the condition, or holds the aura, that is being read.
    source: Character | None = None
    # Tells what else a character is, beyond the conditions and traits on its sheet.
    is_also: Callable[["Situation", Character, str], bool] | None = None
    # What a character adds to the move or roll of a name, if the game has one.
    bonus_in: Callable[[Character, str], int | None] | None = None
    # The values of the user's scene, for a comparison to read.
    scene: Mapping[str, object] = {}

    def holds(self, when: Iterable[str]) -> bool:
        """Each term is like `ranged`, `not aimed`, `target undead or target evil` or `total>=15`."""
        return all(
            any(map(self._is_so, term.removeprefix("not ").split(" or "))) != term.startswith("not ")
            for term in when
        )

    def _is_so(self, claim: str) -> bool:
        if claim in self.tags:
            return True
        if compared := COMPARISON.fullmatch(claim):
            left, right = self._side(compared[1]), self._side(compared[3])
            return left is not None and right is not None and _COMPARE[compared[2]](left, right)
        whose, _, name = claim.partition(" ")
        sheet = {USER: self.user, TARGET: self.target, SOURCE: self.source}.get(whose)
        if sheet is None:
            return False
        if name in sheet.conditions or name in sheet.traits:
            return True
        return self.is_also is not None and self.is_also(self, sheet, name)

    def _side(self, side: str) -> int | None:
        """The value of one side of a comparison, or None if it reads what is not there."""
        if _WHOLE.fullmatch(side):
            return int(side)
        values = {name: self._figure(name) for name in BARE_NAME.findall(side)}
        if side in values or None in values.values():
            return values.get(side)
        return _arithmetic(BARE_NAME.sub(lambda name: f"({values[name[0]]})", side))

    def filled_in(self, state: State, formula: str) -> str:
        """With a number for each @name but the user's stats, which the roll itself itemises."""

        def value(found: re.Match[str]) -> str:
            name = found[1].lower()
            if name in self.user.stats and name not in self.numbers:
                return found[0]
            number = self._number(state, name)
            return f"({number})" if number < 0 else str(number)

        return _with_dice_counted(_NAME.sub(value, formula), self.user.stats)

    def settled(self, state: State, amount: Amount) -> Amount:
        """A number if no dice are left in it. As in a consequence, a leading minus covers all of it."""
        if isinstance(amount, int):
            return amount
        sign, formula = split_sign(self.filled_in(state, amount))
        total = sure_total(formula, self.user.stats)
        return ("-" if sign < 0 else "") + formula if total is None else sign * max(total, 0)

    def worked_out(self, state: State, amount: Amount) -> int:
        """The value of a formula with no dice, which may be below 0."""
        if isinstance(amount, int):
            return amount
        sign, formula = split_sign(self.filled_in(state, amount))
        if (total := sure_total(formula, self.user.stats)) is None:
            raise Refusal(f"“{amount}” has dice in it, and a plain number is needed here.")
        return sign * total

    def _figure(self, name: str) -> int | None:
        if name in self.numbers:
            return self.numbers[name]
        if name.startswith("scene_") and isinstance(
            value := self.scene.get(name.removeprefix("scene_")), int
        ):
            return value
        sheet, name = self._whose(name)
        if sheet is None:
            return None
        if name in sheet.stats:
            return sheet.stats[name]
        if name in sheet.meters:
            return sheet.meters[name].value
        meter = sheet.meters.get(name.removeprefix("max_"))
        return meter.maximum if meter else None

    def _whose(self, name: str) -> tuple[Character | None, str]:
        whose, _, rest = name.partition("_")
        if whose == SOURCE and name not in self.user.numbers:
            return self.source, rest
        return (self.target, rest) if whose == TARGET else (self.user, name)

    def _number(self, state: State, name: str) -> int:
        whose, _, rest = name.partition("_")
        if whose == "scene" and name not in self.numbers:
            value = state.scene(self.user.scene).values.get(rest)
            if not isinstance(value, int):
                raise Refusal(f"The scene has no number called {rest}. The GM sets it with the scene.")
            return value
        if (number := self._figure(name)) is not None:
            return number
        sheet, name = self._whose(name)
        if sheet is None:
            raise Refusal(f"That reads the {whose}'s {name}, so it needs a {whose}.")
        if self.bonus_in and (bonus := self.bonus_in(sheet, name)) is not None:
            return bonus
        raise Refusal(f"{sheet.name} has no “{name}”.{did_you_mean(name, [*sheet.meters, *sheet.stats])}")


def sure_total(formula: str, stats: Mapping[str, int]) -> int | None:
    """The total, if no throw of the dice could change it."""
    if _WHOLE.fullmatch(formula):
        return int(formula)
    expression = one_roll(formula, stats)
    if expression.dice_count and any(isinstance(e, Dice) and e.sides != 1 for e in within(expression.term)):
        return None
    totals = distribution(expression, stats) or {}
    return next(iter(totals)) if len(totals) == 1 else None


@lru_cache(maxsize=1024)
def _arithmetic(numbers: str) -> int | None:
    return sure_total(numbers, {})


def _with_dice_counted(formula: str, stats: Mapping[str, int]) -> str:
    """Works out the brackets beside a “d”, so that `(1+2)d(@die)` is `3d6`."""
    opened: list[int] = []
    for place, letter in enumerate(formula if ")d" in formula or "d(" in formula else ""):
        if letter == "(":
            opened.append(place)
        elif letter == ")" and opened:
            start = opened.pop()
            before, after = formula[:start], formula[place + 1 :]
            is_a_count = after.startswith("d") and not before[-1:].isalpha()
            is_a_size = re.search(r"(?<![^\W\d])d$", before) is not None
            if (is_a_count or is_a_size) and (
                total := sure_total(formula[start : place + 1], stats)
            ) is not None:
                return _with_dice_counted(f"{before}{max(total, 0)}{after}", stats)
    return formula


def flat_part(state: State, notation: str, situation: Situation) -> int:
    """What is added to the dice. It is told by throwing the lowest face on each."""
    lowest = rolling.roll(one_roll(situation.filled_in(state, notation)), _Lowest(), situation.user.stats)
    return lowest.total - sum(die.value for die in lowest.dice if die.kept)


class _Lowest:
    def face(self, sides: int) -> int:
        return 1
