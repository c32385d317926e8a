"""Says where in a scenario file something is wrong."""

from collections.abc import Iterator
from contextlib import contextmanager

from engine.dice.limits import DiceError
from engine.refusal import Refusal


class ScenarioError(Refusal):
    """A mistake at `place`, a path such as `characters[2].pools`. Entries are counted from 1."""

    def __init__(self, place: str, problem: str) -> None:
        super().__init__(f"{place}: {problem}" if place else problem)
        self.place, self.problem = place, problem


def inside(outer: str, inner: str) -> str:
    return outer + inner if inner.startswith("[") else ".".join(filter(None, [outer, inner]))


@contextmanager
def at(place: str) -> Iterator[None]:
    try:
        yield
    except ScenarioError as error:
        raise ScenarioError(inside(place, error.place), error.problem) from None
    except (Refusal, DiceError) as error:
        raise ScenarioError(place, str(error)) from None
