"""The house rules that a campaign may change."""

import re
from functools import lru_cache

from engine.refusal import Refusal
from engine.ruleset.options import Option
from engine.world.state import State
from engine.world.value import OptionValue


@lru_cache(maxsize=64)
def regain_rates(text: str) -> tuple[int, int, int]:
    """Vitality a minute, Meta an hour, and what PE is divided by for Trauma a day."""
    numbers = [int(each) for each in re.findall(r"-?[0-9]+", text[:200])]
    if len(numbers) != 3 or not all(0 <= each <= 1000 for each in numbers) or not numbers[2]:
        raise Refusal(
            "Regain takes three numbers up to 1000, like “1, 10, 10”: Vitality a minute, Meta an hour, "
            "and what PE is divided by for Trauma a day."
        )
    return numbers[0], numbers[1], numbers[2]


def _in_words(text: str) -> str:
    return "{} Vitality a minute, {} Meta an hour, PE/{} Trauma a day".format(*regain_rates(text))


TIE = Option(
    "forge_contest_tie",
    "reactor",
    "A tied contest goes to",
    "House rule.",
    {"reactor": "The reactor, who dodges", "actor": "The actor, by a margin of 1"},
)
PARTIAL_DEFENCE = Option(
    "forge_partial_defence",
    "margin",
    "A defence that succeeds with the lower roll",
    "House rule.",
    {
        "margin": "Comes off the attacker's roll",
        "damage": "Takes off the damage what that roll would have dealt",
        "none": "Does nothing",
    },
)
FATIGUE = Option(
    "forge_fatigue_penalty",
    -20,
    "Modifier at a quarter of Vitality or less",
    "House rule. 0 turns it off.",
    bounds=(-100, 0),
)
DEATH = Option(
    "forge_death",
    "dying",
    "At 0 Trauma",
    "House rule. The GM always confirms the death of a player's icon.",
    {"dying": "Unconscious and bleeding, and dead at −PE", "at_zero": "Dead"},
)
REGAIN = Option(
    "forge_regain_rates",
    _in_words("1 10 10"),
    "Regain at rest",
    "House rule. Change the numbers.",
    tidy=_in_words,
)
ROUNDING = Option(
    "forge_rounding",
    "nothing",
    "Round to the nearest ten",
    "The book's third rule, with 5 going up. Rounding nothing is a house rule.",
    {
        "nothing": "Nothing, so a target of 45 stays 45",
        "targets": "Each target, after its modifiers",
        "targets_and_damage": "Each target, and the margin that damage comes from",
    },
)
ENHANCE_ROUNDS = Option(
    "forge_enhance_rounds",
    "level",
    "In combat, Chan and Franken last",
    "The book says both. Taking the first is a house rule.",
    {"level": "As many rounds as their tier", "tenth": "A tenth as many"},
)
OPTIONS = (TIE, PARTIAL_DEFENCE, FATIGUE, DEATH, REGAIN, ROUNDING, ENHANCE_ROUNDS)


def chosen(state: State, option: Option) -> OptionValue:
    return state.options.get(option.name, option.default)
