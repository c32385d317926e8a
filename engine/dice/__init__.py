"""The exact odds of a roll. The package's modules read dice notation, draw faces and roll."""

from collections.abc import Mapping
from fractions import Fraction

from engine.dice.notation import Expression
from engine.dice.odds import Count, OutOfReach
from engine.dice.stats import NO_STATS, read_stats

_STEPS_PER_FRACTION = 10


def distribution(
    expression: Expression, stats: Mapping[str, int] = NO_STATS
) -> Mapping[int, Fraction] | None:
    """The chance of each total, lowest first, or None if the dice explode or there is too much to count."""
    count = Count(read_stats(expression, stats))
    try:
        ways = count.ways(expression.term)
        count.spend(len(ways) * _STEPS_PER_FRACTION)
    except OutOfReach:
        return None
    everything = sum(ways.values())
    return {total: Fraction(ways[total], everything) for total in sorted(ways)}
