"""Writes a consequence so that reading it gives it back, even where its ruleset is not installed."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from engine import consequence as c
from engine.effects.mentions import write_who
from engine.effects.verb import Verb
from engine.effects.verbs import CORE_VERBS, PHRASES_BY_KIND
from engine.mechanics.amounts import write_formula
from engine.world.state import State


def write_consequence(state: State, consequence: c.Consequence) -> str:
    if isinstance(consequence, c.Perform):
        return _performed(state, consequence)
    if isinstance(consequence, c.OwnOnSheet):
        return f"{write_who(state, consequence.who)} {consequence.words}"
    if isinstance(consequence, c.OwnOnWorld):
        return consequence.words
    return PHRASES_BY_KIND[type(consequence)].line(state, consequence, partial(_joined, state))


def write_effect(state: State, effect: c.Effect) -> str:
    """A passive, or a ruleset's verb, is written in the usual form."""
    on, rest = "" if effect.on == c.USER else effect.on, ""
    if isinstance(effect, c.Do):
        what = write_consequence(state, effect.consequence)
        what = what.removeprefix(f"{c.SELF} ") if on else what
    else:
        verb = next((each for each in CORE_VERBS if each.name == effect.verb), Verb())
        what, rest = verb.write(effect, partial(_joined, state))
    when = f" if {', '.join(effect.when)}" if effect.when else ""
    return write_formula(f"{on} {what}{when}".strip() + (f": {rest.strip()}" if rest else ""))


def _joined(state: State, effects: Sequence[c.Effect]) -> str:
    return " & ".join(write_effect(state, each) for each in effects)


def _performed(state: State, order: c.Perform) -> str:
    who, effect = order.who, order.effect
    if who == c.SELF and not (effect.on == c.USER and isinstance(effect, c.Save | c.Special)):
        return write_effect(state, effect)
    if effect.on in (c.USER, c.TARGET):
        effect = replace(effect, on=c.USER)
        if isinstance(effect, c.Do) and isinstance(effect.consequence, c.SheetConsequence):
            return write_effect(state, replace(effect, consequence=replace(effect.consequence, who=who)))
    return f"{write_who(state, who)} {write_effect(state, effect)}"
