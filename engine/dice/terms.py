"""The parts of an expression, and the one way to spell each."""

import operator
from collections.abc import Callable, Iterator
from typing import TypeAlias

import msgspec

OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}
_BINDING = {"+": 1, "-": 1, "*": 2, "/": 2}
_TIGHTEST = 3


class Condition(msgspec.Struct, frozen=True):
    """Which faces a rule applies to, such as `<3`."""

    comparison: str
    number: int

    def faces(self, sides: int) -> range:
        first = {">": self.number + 1, ">=": self.number, "=": self.number}.get(self.comparison, 1)
        last = {"<": self.number - 1, "<=": self.number, "=": self.number}.get(self.comparison, sides)
        return range(max(first, 1), min(last, sides) + 1)

    def __str__(self) -> str:
        return f"{self.comparison.removeprefix('=')}{self.number}"


class Keep(msgspec.Struct, frozen=True):
    """Which dice count: `kh`, `kl`, `dh` or `dl`, and a number of dice."""

    rule: str
    number: int

    @property
    def highest(self) -> bool:
        return self.rule in ("kh", "dl")

    def how_many(self, thrown: int) -> int:
        named = min(self.number, thrown)
        return named if self.rule in ("kh", "kl") else thrown - named


class Dice(msgspec.Struct, frozen=True):
    """A handful of like dice. Its rules apply in the order of these fields, however they were typed."""

    count: int
    sides: int
    fate: bool = False
    reroll: Condition | None = None
    reroll_once: bool = False
    explode: Condition | None = None
    keep: Keep | None = None
    target: Condition | None = None

    def matching(self, condition: Condition | None) -> range:
        return condition.faces(self.sides) if condition else range(0)

    def score(self, face: int) -> int:
        """What a kept die adds to the total."""
        if self.target:
            return int(face in self.matching(self.target))
        return face - 2 if self.fate else face

    def __str__(self) -> str:
        text = f"{self.count}d{'F' if self.fate else self.sides}"
        if self.reroll:
            text += f"{'ro' if self.reroll_once else 'r'}{self.reroll}"
        if self.explode:
            text += "!" if self.explode == Condition("=", self.sides) else f"e{self.explode}"
        if self.keep:
            text += f"{self.keep.rule}{self.keep.number}"
        if self.target:
            target = f"{self.target.comparison}{self.target.number}"
            # A comparison straight after "!" would look like the faces that explode.
            text += f"t{target.removeprefix('>=')}" if text.endswith("!") else target
        return text


class Number(msgspec.Struct, frozen=True):
    value: int

    def __str__(self) -> str:
        return str(self.value)


class Stat(msgspec.Struct, frozen=True):
    name: str

    def __str__(self) -> str:
        return f"@{self.name}"


class Negative(msgspec.Struct, frozen=True):
    term: "Term"

    def __str__(self) -> str:
        return f"-{_bracketed(self.term, _TIGHTEST)}"


class Arithmetic(msgspec.Struct, frozen=True):
    left: "Term"
    sign: str
    right: "Term"

    def __str__(self) -> str:
        binding = _BINDING[self.sign]
        return _bracketed(self.left, binding) + self.sign + _bracketed(self.right, binding + 1)


Term: TypeAlias = Dice | Number | Stat | Negative | Arithmetic


def leaves(term: Term) -> Iterator[Dice | Number | Stat]:
    """The dice, numbers and stats of a term, left to right."""
    waiting = [term]
    while waiting:
        match part := waiting.pop():
            case Arithmetic():
                waiting += (part.right, part.left)
            case Negative():
                waiting.append(part.term)
            case _:
                yield part


def _bracketed(term: Term, binding: int) -> str:
    # Calling __str__ directly keeps a long sum to two stack frames a term.
    text = term.__str__()
    return f"({text})" if isinstance(term, Arithmetic) and _BINDING[term.sign] < binding else text
