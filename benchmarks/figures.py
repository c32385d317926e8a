"""Timing cases side by side, and the table that their figures make."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from statistics import mean, median
from time import perf_counter

# Runs once, and gives the seconds that its measured part took.
Case = Callable[[], float]
HEADING = "| What | Measured | Ratio | Target | Met |\n|---|---|---|---|---|"


@dataclass(frozen=True)
class Figure:
    what: str
    measured: str
    ratio: str = ""
    target: str = ""
    is_met: bool | None = None

    def __str__(self) -> str:
        met = {None: "", True: "yes", False: "**no**"}[self.is_met]
        return f"| {self.what} | {self.measured} | {self.ratio} | {self.target} | {met} |"


def times_as_fast(what: str, measured: str, ratio: float, least: float) -> Figure:
    return Figure(what, measured, f"{ratio:.2f}× as fast", f"at least {least}", ratio >= least)


def times_as_long(what: str, seconds: float, against: float, most: float) -> Figure:
    ratio = seconds / against
    return Figure(
        what,
        f"{ms(seconds)} against {ms(against)}",
        f"{ratio:.2f}× as long",
        f"at most {most}",
        ratio <= most,
    )


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.{1 if seconds < 0.1 else 0}f} ms"


def seconds_of(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return perf_counter() - start


def mean_of(cases: Iterable[Case]) -> float:
    """Makes one long sample of short ones, which could fall between the busy moments of a shared machine."""
    return mean(case() for case in cases)


def interleaved(cases: Iterable[Case], rounds: int, warm_up: int = 3) -> list[float]:
    """Each case's median. They take turns, so that a busy moment on the machine slows them all alike."""
    cases = list(cases)
    samples = [[case() for case in cases] for _ in range(warm_up + rounds)]
    return [median(column) for column in zip(*samples[warm_up:], strict=True)]
