"""`python -m benchmarks.readings.fit`: fits the reader's weights to the tuning scenes, and writes them."""

import random
from collections import defaultdict
from collections.abc import Sequence
from math import exp, sqrt
from pathlib import Path

import tomli_w

import engine.reading.prose
from benchmarks.readings.lines import TUNING, Line, lines_in
from engine.reading.prose.evidence import Evidence
from engine.reading.prose.ranking import Guesser, Weights, fitted_weights, score
from engine.world.viewer_filter import seen_by

# The evidence for each guess at a line, and whether the guess is right.
Example = list[tuple[Evidence, bool]]

PASSES, STEP, SHRINKING = 25, 0.25, 0.004
# Few lines mean a move that cannot be made, so the fit would rule out what a player must be told of.
FIXED = {"cannot be done": -2.5}


def example(line: Line, weights: Weights) -> Example:
    view = seen_by(line.state.viewer(line.actor.member), line.state)
    guesses = Guesser(view, view.characters[line.actor.id], weights).guesses(line.text)
    return [(each.evidence, ("" if each.refusal else each.action) in line.expected) for each in guesses]


def fit(examples: Sequence[Example]) -> dict[str, float]:
    """Makes the right guesses as likely as it can, by AdaGrad on a softmax."""
    weights: dict[str, float] = defaultdict(float, FIXED)
    squares: dict[str, float] = defaultdict(lambda: 0.5)
    usable, shuffler = [each for each in examples if any(right for _, right in each)], random.Random(0)
    for _ in range(PASSES):
        shuffler.shuffle(usable)
        for each in usable:
            for name, slope in _slopes(each, weights).items():
                if name not in FIXED:
                    slope -= SHRINKING * weights[name]
                    squares[name] += slope * slope
                    weights[name] += STEP * slope / sqrt(squares[name])
    return {name: round(weight, 2) for name, weight in sorted(weights.items()) if abs(weight) >= 0.05}


def _slopes(guesses: Example, weights: Weights) -> dict[str, float]:
    scores = [score(evidence, weights) for evidence, _ in guesses]
    top = max(scores)
    odds = [exp(each - top) + 1e-12 for each in scores]
    total, right_total = sum(odds), sum(each for each, (_, right) in zip(odds, guesses, strict=True) if right)
    slopes: dict[str, float] = defaultdict(float)
    for each, (evidence, right) in zip(odds, guesses, strict=True):
        pull = (each / right_total if right else 0) - each / total
        if abs(pull) > 1e-3:
            for name, amount in evidence.items():
                slopes[name] += pull * amount
    return slopes


def main() -> None:
    """The weights choose which guesses are looked at, so the fit is made twice."""
    lines, weights = list(lines_in(TUNING)), fitted_weights()
    for _ in range(2):
        weights = fit([example(line, weights) for line in lines])
    heading = (
        "# What each kind of evidence counts for. `python -m benchmarks.readings.fit` writes this file.\n"
    )
    file = Path(engine.reading.prose.__file__).with_name("weights.toml")
    file.write_text(heading + tomli_w.dumps(weights), "utf-8")


if __name__ == "__main__":
    main()
