"""The odds of a roll. The package's modules read dice notation, draw faces and roll."""

from collections.abc import Mapping
from fractions import Fraction

from engine.dice.arithmetic import COMPARISONS
from engine.dice.notation import Expression
from engine.dice.odds import Count
from engine.dice.stats import NO_STATS, read_stats
from engine.dice.ways import TooMuchToCount


def distribution(
    expression: Expression, stats: Mapping[str, int] = NO_STATS
) -> Mapping[int, Fraction] | None:
    """The chance of each total, lowest first, or None if there is too much to count."""
    count = Count(read_stats(expression, stats))
    try:
        return count.chances(count.whole(expression.term))
    except TooMuchToCount:
        return None


def chance_of_success(expression: Expression, stats: Mapping[str, int] = NO_STATS) -> Fraction | None:
    """The chance that the total meets its target, or None if it has none or there is too much to count."""
    if not (against := expression.against):
        return None
    count = Count(read_stats(expression, stats))
    try:
        totals, targets = count.whole(expression.term), count.ways(against.term)
        ways = count.combined(totals, COMPARISONS[against.comparison], targets, 2)
    except TooMuchToCount:
        return None
    return Fraction(ways.get(True, 0), sum(ways.values()))
