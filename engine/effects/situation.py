"""What an effect's formulas and its "if" can read: who uses it, on whom, and how it has gone so far."""

import operator
import re
from collections.abc import Iterable, Mapping

from msgspec import Struct

from engine.consequence import Amount
from engine.dice import distribution
from engine.dice.single_roll import one_roll, split_sign
from engine.names import did_you_mean
from engine.refusal import Refusal
from engine.world.character import Character
from engine.world.state import State

COMPARISON = re.compile(r"(\w+) ?(>=|<=|=) ?(-?[0-9]{1,9})")
_COMPARE = {">=": operator.ge, "<=": operator.le, "=": operator.eq}
_NAME = re.compile(r"@(\w+)")


class Situation(Struct, frozen=True):
    """`numbers` are such as the `amount` declared with a move, and the `total` and `natural` of its roll."""

    user: Character
    target: Character | None = None
    tags: frozenset[str] = frozenset()
    numbers: Mapping[str, int] = {}
    # What passives add to the roll, for telling its odds.
    bonus: int = 0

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
            name, sign, number = compared.groups()
            return name in self.numbers and _COMPARE[sign](self.numbers[name], int(number))
        whose, _, name = claim.partition(" ")
        sheet = {"self": self.user, "target": self.target}.get(whose)
        return sheet is not None and (name in sheet.conditions or name in sheet.traits)

    def filled_in(self, state: State, formula: str) -> str:
        """With a number for each @name but the user's stats, which the roll itself itemises."""

        def value(found: re.Match[str]) -> str:
            name = found[1].lower()
            if name in self.user.stats and name not in self.numbers:
                return found[0]
            number = self._number(state, name)
            return f"({number})" if number < 0 else str(number)

        return _NAME.sub(value, formula)

    def settled(self, state: State, amount: Amount) -> Amount:
        """A number if no dice are left in it. As in a consequence, a leading minus covers all of it."""
        if isinstance(amount, int):
            return amount
        sign, formula = split_sign(self.filled_in(state, amount))
        totals = distribution(one_roll(formula, self.user.stats), self.user.stats) or {}
        return sign * max(*totals, 0) if len(totals) == 1 else ("-" if sign < 0 else "") + formula

    def _number(self, state: State, name: str) -> int:
        whose, _, rest = name.partition("_")
        if name in self.numbers:
            return self.numbers[name]
        if whose == "scene":
            value = state.scene(self.user.scene).values.get(rest)
            if not isinstance(value, int):
                raise Refusal(f"The scene has no number called {rest}. The GM sets it with the scene.")
            return value
        sheet, name = (self.target, rest) if whose == "target" else (self.user, name)
        if sheet is None:
            raise Refusal(f"That reads the target's {name}, so it needs a target.")
        figures = {**{key: each.value for key, each in sheet.meters.items()}, **sheet.stats}
        if name not in figures:
            raise Refusal(f"{sheet.name} has no “{name}”.{did_you_mean(name, figures)}")
        return figures[name]
