"""Counts of equally likely ways, and the budget that keeps counting them quick."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from math import lcm
from typing import TypeVar

A = TypeVar("A", bound=Hashable)
B = TypeVar("B", bound=Hashable)
C = TypeVar("C", bound=Hashable)

# Work is counted in steps, not timed, so the answer is the same on every machine.
_STEPS = 60_000
_BITS_PER_STEP = 512


class TooMuchToCount(Exception):
    """There is too much to count."""


class Budget:
    """Each mapping here says how many equally likely ways lead to each of its keys."""

    def __init__(self) -> None:
        self._steps = 0

    def spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > _STEPS:
            raise TooMuchToCount

    def mapped(self, ways: Mapping[A, int], function: Callable[[A], B], cost: int = 1) -> dict[B, int]:
        self.spend(len(ways) * cost)
        result: dict[B, int] = defaultdict(int)
        for key, count in ways.items():
            result[function(key)] += count
        return result

    def combined(
        self, left: Mapping[A, int], operation: Callable[[A, B], C], right: Mapping[B, int], cost: int = 1
    ) -> dict[C, int]:
        self.spend(len(left) * len(right) * (cost + _length(left.values()) + _length(right.values())))
        result: dict[C, int] = defaultdict(int)
        for a, a_ways in left.items():
            for b, b_ways in right.items():
                result[operation(a, b)] += a_ways * b_ways
        return result

    def summed(self, one: Mapping[int, int], count: int) -> dict[int, int]:
        """The ways for the sum of `count` like results.

        The ways for one are packed as the digits of a long number, whose power has those for the sum.
        """
        if count < 2:
            return dict(one) if count else {0: 1}
        low = min(one)
        totals, width = (max(one) - low) * count + 1, sum(one.values()).bit_length() * count // 8 + 1
        self.spend(totals * (1 + width // 2))
        packed = sum(ways << (value - low) * width * 8 for value, ways in one.items())
        digits = (packed**count).to_bytes(totals * width, "little")
        found = (int.from_bytes(digits[at : at + width], "little") for at in range(0, len(digits), width))
        return {total: ways for total, ways in enumerate(found, low * count) if ways}

    def followed(self, ways: Mapping[A, int], then: Callable[[A], Mapping[B, int]]) -> dict[B, int]:
        """The ways for what comes next, where that depends on what came first."""
        branches = [(count, then(key)) for key, count in ways.items()]
        totals = [sum(branch.values()) for _, branch in branches]
        common = 1
        for total in set(totals):
            common = lcm(common, total)
            self.spend(1 + _length([common]) ** 2)
        self.spend(sum(len(branch) for _, branch in branches) * (1 + _length([common, *ways.values()])))
        result: dict[B, int] = defaultdict(int)
        for (count, branch), total in zip(branches, totals, strict=True):
            share = count * (common // total)
            for key, more in branch.items():
                result[key] += share * more
        return result


def _length(counts: Iterable[int]) -> int:
    """The extra steps that arithmetic takes on numbers as long as these."""
    return max(counts, default=0).bit_length() // _BITS_PER_STEP
