"""Writes the effects that wait on a timer as lines for a scenario file, whose timers know no entry."""

import re
from collections.abc import Iterator

import msgspec

from engine import consequence as c
from engine.effects.rules import EffectRules
from engine.effects.verbs.after import Pending, pending_on, waiting_lines, with_names
from engine.reading.consequences.lines import MAX_LINE
from engine.reading.consequences.writing import write_effect
from engine.world.state import State


def exported_lines(state: State, timer: int) -> Iterator[c.Consequence]:
    """Returns what an `after` will do. What only works within its entry becomes a reminder for the GM."""
    yield from waiting_lines(state, timer)
    due = pending_on(state, timer)
    if due is None or due.is_ruling:
        return
    for effect in _with_numbers(state, due):
        if all(map(_works_without_entry, c.every([effect]))):
            yield from with_names(due, effect)
        else:
            yield c.Perform(c.SELF, _reminder(state, due, effect))


def _with_numbers(state: State, due: Pending) -> tuple[c.Effect, ...]:
    """Fills in each @name that reads the user's sheet or the roll."""
    numbers = state.characters[due.user].numbers | due.numbers

    def value(found: re.Match[str]) -> str:
        number = numbers.get(found[1].lower())
        return found[0] if number is None else f"({number})" if number < 0 else str(number)

    filled = re.sub(r"@(\w+)", value, msgspec.json.encode(due.then).decode())
    return msgspec.json.decode(filled, type=tuple[c.Effect, ...])


def _works_without_entry(effect: c.Effect) -> bool:
    if effect.when or effect.on not in EffectRules.groups:
        return False
    if isinstance(effect, c.Special):
        return effect.verb == "takes" and effect.amount is not None
    return effect != c.Remind()


def _reminder(state: State, due: Pending, effect: c.Effect) -> c.Remind:
    targets = ", ".join(state.characters[key].name for key in due.targets)
    use = f"{state.characters[due.user].name}'s {due.entry.name}" + (f" on {targets}" if targets else "")
    what = due.entry.text if effect == c.Remind() else write_effect(state, effect)
    # A semicolon or a line break would start a new consequence.
    text = " ".join(f"{use} takes effect: {what}".replace(";", ",").split())
    return c.Remind(text[: MAX_LINE - len("gm: ")])
