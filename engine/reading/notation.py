"""The rolls and formulas in a GM's own rules. They are dice notation, with the @ before a stat optional."""

import re
from collections.abc import Collection

from engine.dice.arithmetic import FUNCTIONS
from engine.dice.limits import MAX_LENGTH
from engine.dice.single_roll import one_roll, split_sign
from engine.effects.called_rolls import roll_named
from engine.mechanics.amounts import with_plain_names
from engine.names import did_you_mean
from engine.refusal import Refusal, is_allowed
from engine.ruleset.lookup import ruleset_named
from engine.world.character import Character
from engine.world.screen import EVERY_SHEET
from engine.world.state import State

# A word that touches a closing bracket or a ! is a rule for the dice before it.
_WORD = re.compile(rf"(?<![\w@.)}}!])(?!(?:{'|'.join(FUNCTIONS)})\()[^\W\d]\w*", re.I)
_TERM = re.compile(r"([-+*/=−] ?|[0-9)][-+*/]?\(| \()([^\W\d]\w*)")
_NOTATION = re.compile(
    r"dd?[0-9]\w*|df|eadv|(?:[kd]?[hl]|ro?|[kdetx])[0-9]*|(?:dis)?adv(?:antage)?|dis", re.I
)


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


def marked(typed: str, known: Collection[str], sign: str = "@") -> str:
    """Puts an @ before each bare word that is in `known`, or that is no part of dice notation."""

    def mark(word: re.Match[str]) -> str:
        return (sign if word[0].casefold() in known or not _NOTATION.fullmatch(word[0]) else "") + word[0]

    return _WORD.sub(mark, typed[: MAX_LENGTH + 1])


def with_stats_marked(state: State, typed: str) -> str:
    """Gives a roll or an amount the @ signs that it lacks, unless it can be read or is a roll's name."""

    def is_a_roll(text: str) -> bool:
        return is_allowed(lambda: one_roll(with_plain_names(split_sign(text)[1]), typed=True))

    if not typed.strip() or is_a_roll(typed) or roll_named(state, typed):
        return typed
    meant = marked(typed, sheet_numbers(state) | sheet_meters(state))
    # “3 rounds” would only get a worse refusal.
    return meant if is_a_roll(meant) else typed


def with_terms_marked(state: State, line: str) -> str:
    """Puts the @ before each stat that a line adds, takes away or multiplies by, as in “hp -1d8+str”."""
    known = sheet_numbers(state) | sheet_meters(state)
    return _TERM.sub(lambda found: found[1] + ("@" if found[2].casefold() in known else "") + found[2], line)


def read_notation(typed: str, known: Collection[str], what: str) -> str:
    """Reads a roll or a formula, and returns its canonical spelling. `what` opens a refusal."""
    try:
        expression = one_roll(marked(typed, known))
        for name in expression.stats:
            if name not in known:
                hint = did_you_mean(name, sorted(known)) or " Add the stat first."
                raise Refusal(f"No sheet has a stat “{name}”.{hint}")
    except Refusal as refusal:
        raise Refusal(f"{what} cannot be read. {refusal}") from None
    return expression.notation
