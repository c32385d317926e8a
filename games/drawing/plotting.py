"""Lays a chart out for SVG. Places are percentages, so that its text keeps its size on any screen."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby

from msgspec import Struct

from engine.mechanics.karma import mixed_number
from games.reads.past.series import Chart, Series

# As many as there are looks for a line in the style sheet.
LINES_IN_A_PLOT = 8
MOST_TICKS = 5
MOST_DOTS = 30


class Tick(Struct, frozen=True):
    text: str
    at: str


class Line(Struct, frozen=True):
    series: Series
    path: str
    # As a path of lines with no length, which a round cap makes into dots.
    dots: str
    latest: str


class Plot(Struct, frozen=True):
    title: str
    lines: list[Line]
    across: list[Tick]
    up: list[Tick]
    # For the table: each turn, and each line's value then.
    rows: list[tuple[int, list[str]]]


def plots(chart: Chart, turns: Sequence[int]) -> Iterator[Plot]:
    series = list(chart.series.values())
    for start in range(0, len(series), LINES_IN_A_PLOT):
        yield _plot(chart, series[start : start + LINES_IN_A_PLOT], turns)


def _plot(chart: Chart, series: list[Series], turns: Sequence[int]) -> Plot:
    values = [
        0,
        chart.top,
        *(float(value - each.offset) for each in series for value in each.values.values()),
    ]
    step = _round_step(max(values) - min(values))
    low = math.floor(min(values) / step) * step
    high = max(math.ceil(max(values) / step) * step, low + step)
    first, last = turns[0], turns[-1]

    def x(turn: int) -> str:
        return f"{100 * (turn - first) / (last - first) if last > first else 50:.2f}"

    def y(value: Fraction | int) -> str:
        return f"{100 * float(high - value) / (high - low):.2f}"

    def line(each: Series) -> Line:
        runs = [
            [f"{x(turn)} {y(each.values[turn] - each.offset)}" for turn in run]
            for is_seen, run in groupby(turns, each.values.__contains__)
            if is_seen
        ]
        dotted = (point for run in runs if len(run) == 1 or len(turns) <= MOST_DOTS for point in run)
        path = "".join("M" + "L".join(run) for run in runs)
        latest = mixed_number(each.values[max(each.values)])
        return Line(each, path, "".join(f"M{point}h0" for point in dotted), latest)

    apart = _round_step(last - first)
    return Plot(
        chart.title,
        [line(each) for each in series],
        [Tick(f"{turn:,}", x(turn)) for turn in range(-(-first // apart) * apart, last + 1, apart)],
        [Tick(_short(value), y(value)) for value in range(low, high + 1, step)],
        [
            (turn, [mixed_number(each.values[turn]) if turn in each.values else "" for each in series])
            for turn in turns
        ],
    )


def _round_step(span: float) -> int:
    """The least of 1, 2, 5, 10, 20 and so on that covers the span in a few steps."""
    least = max(1, math.ceil(span / MOST_TICKS))
    power: int = 10 ** (len(str(least)) - 1)
    return next(power * each for each in (1, 2, 5, 10) if power * each >= least)


def _short(value: int) -> str:
    return (
        f"{value:,}" if abs(value) < 100_000 else f"{value:.2g}".replace("e+0", "e").replace("e+", "e")
    ).replace("-", "−")
