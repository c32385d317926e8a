"""How large the things in a game may grow."""

from engine.refusal import Refusal

MAX_FIGURE = 1_000_000_000
MAX_ON_SHEET = 100
MAX_THINGS = 500
MAX_CONSEQUENCES = 50
MAX_STEPS = 20
# A year of six-second rounds, and how many of them may have something happen in them.
MAX_ROUNDS_PASSED = 5_256_000
MAX_BUSY_ROUNDS = 2_500


def within(number: int, what: str, low: int = -MAX_FIGURE, high: int = MAX_FIGURE) -> int:
    if not low <= number <= high:
        raise Refusal(f"{what} must be from {low:,} to {high:,}.")
    return number


def at_most(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise Refusal(f"That is too many {what}: the limit is {limit:,}.")
