"""The rolls and formulas in a GM's own rules. They are dice notation, with the @ before a stat optional."""

import re
from collections.abc import Collection

from engine.dice import MAX_LENGTH
from engine.mechanics.amounts import one_roll
from engine.names import did_you_mean
from engine.refusal import Refusal
from engine.rulesets import ruleset_named
from engine.state import Character, State
from engine.world.screen import EVERY_SHEET

_WORD = re.compile(r"(?<![\w@.])[^\W\d]\w*")


def sheet_numbers(state: State) -> set[str]:
    """The stats that any sheet has, or that a new one would."""
    derived = (each.name for each in state.own.formulas.values() if not each.maximum)
    stats = {*ruleset_named(state.ruleset).base_stats, *state.screen.stats, *derived}
    return stats.union(*(each.stats for each in state.cast()))


def sheet_meters(state: State) -> set[str]:
    """The meters that any sheet has, or that a new one would."""
    ruleset = ruleset_named(state.ruleset)
    built_in = ruleset.meters(state, Character(0, "", stats=dict(ruleset.base_stats)))
    meters = {*state.screen.meter_rules.get(EVERY_SHEET, ()), *(each.name for each in built_in)}
    return meters.union(*(each.meters for each in state.cast()))


def read_notation(typed: str, known: Collection[str], what: str) -> str:
    """Its one spelling. `what` opens a refusal."""
    marked = _WORD.sub(lambda word: "@" * (word[0].casefold() in known) + word[0], typed[: MAX_LENGTH + 1])
    try:
        expression = one_roll(marked)
        if expression.label:
            raise Refusal(f"“{expression.label}” is not a number, dice or a stat.")
    except Refusal as refusal:
        words = (
            each for each in _WORD.findall(marked) if not re.fullmatch(r"d[0-9f].*|d|x|adv|dis", each, re.I)
        )
        word = next(words, "") if len(typed) <= MAX_LENGTH else ""
        raise Refusal(f"{what} cannot be read. {_no_such(word, known) if word else refusal}") from None
    for name in expression.stats:
        if name not in known:
            raise Refusal(f"{what} cannot be read. {_no_such(name, known)}")
    return expression.notation


def _no_such(name: str, known: Collection[str]) -> str:
    return f"No sheet has a stat “{name}”." + (did_you_mean(name, sorted(known)) or " Add the stat first.")
