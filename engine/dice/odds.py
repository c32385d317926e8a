"""Counts the ways in which a roll can reach each total, when that is quick."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from math import comb
from typing import TypeAlias

from engine.dice.limits import MAX_EXTRA_DICE
from engine.dice.terms import OPERATIONS, Arithmetic, Dice, Keep, Negative, Number, Stat, Term

Ways: TypeAlias = dict[int, int]
"""How many equally likely ways lead to each total."""

# Work is counted in steps, not timed, so the answer is the same on every machine.
_STEPS = 30_000
_STEPS_PER_FACE = 4
# With no more rerolls than this on average, the chance of reaching their cap is below 1 in 10**16.
_AVERAGE_REROLLS = MAX_EXTRA_DICE / 40


class OutOfReach(Exception):
    """The dice explode, or there is too much to count."""


class Count:
    def __init__(self, stats: Mapping[str, int]) -> None:
        self._stats = stats
        self._steps = 0
        self._rerolls = 0.0

    def spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > _STEPS:
            raise OutOfReach

    def ways(self, term: Term) -> Ways:
        match term:
            case Number():
                return {term.value: 1}
            case Stat():
                return {self._stats[term.name]: 1}
            case Negative():
                return self._combine({0: 1}, OPERATIONS["-"], self.ways(term.term))
            case Arithmetic():
                return self._combine(self.ways(term.left), OPERATIONS[term.sign], self.ways(term.right))
            case Dice():
                return self._keeping(term, term.keep) if term.keep else self._summing(term)

    def _combine(self, left: Ways, operation: Callable[[int, int], int], right: Ways) -> Ways:
        self.spend(len(left) * len(right))
        combined: Ways = defaultdict(int)
        for a, a_ways in left.items():
            for b, b_ways in right.items():
                combined[operation(a, b)] += a_ways * b_ways
        return combined

    def _faces(self, dice: Dice) -> Ways:
        """The ways for one die to come to rest on each face, lowest first."""
        if dice.explode:
            raise OutOfReach
        self.spend(dice.sides * _STEPS_PER_FACE)
        faces, rerolled = range(1, dice.sides + 1), dice.matching(dice.reroll)
        if rerolled and dice.reroll_once:
            return {face: len(rerolled) + (0 if face in rerolled else dice.sides) for face in faces}
        self._rerolls += dice.count * len(rerolled) / (dice.sides - len(rerolled))
        if self._rerolls > _AVERAGE_REROLLS:
            raise OutOfReach
        return {face: 1 for face in faces if face not in rerolled}

    def _summing(self, dice: Dice) -> Ways:
        one: Ways = defaultdict(int)
        for face, ways in self._faces(dice).items():
            one[dice.score(face)] += ways
        totals = {0: 1}
        for _ in range(dice.count):
            totals = self._combine(totals, OPERATIONS["+"], one)
        return totals

    def _keeping(self, dice: Dice, keep: Keep) -> Ways:
        """From the best face to the worst, choose how many dice show each, until enough are kept."""
        wanted = keep.how_many(dice.count)
        faces = self._faces(dice)
        worse = sum(faces.values())
        totals: Ways = defaultdict(int)
        partial = {(0, 0): 1}
        for face in sorted(faces, reverse=keep.highest):
            score, worse = dice.score(face), worse - faces[face]
            following: dict[tuple[int, int], int] = defaultdict(int)
            for (placed, total), ways in partial.items():
                left = dice.count - placed
                # Powers of many dice are long numbers, and cost more than one step each.
                self.spend((left + 1) * (2 + left // 8))
                for showing in range(left + 1):
                    chosen = ways * comb(left, showing) * faces[face] ** showing
                    if placed + showing < wanted:
                        following[placed + showing, total + showing * score] += chosen
                    elif finished := chosen * worse ** (left - showing):
                        totals[total + (wanted - placed) * score] += finished
            partial = following
        return totals
