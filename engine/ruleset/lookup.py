"""Finds a ruleset by name, and starts a turn under it."""

from engine import plugins
from engine.effects.consequences import carry_out
from engine.effects.harm import deal
from engine.effects.verbs.after import timer_fired
from engine.ruleset import Ruleset
from engine.turn import Turn
from engine.turn.seeds import Dice
from engine.world.state import State


def installed() -> dict[str, Ruleset]:
    """Every ruleset by name, in the order that pages list them."""
    return {name: ruleset_named(name) for name in plugins.loaded()}


def ruleset_named(name: str) -> Ruleset:
    return plugins.plugin_named(name, Ruleset)


def new_turn(state: State, source: Dice | None = None, moment: int | None = None) -> Turn:
    """A turn under the campaign's ruleset and the core's mechanics."""
    ruleset = ruleset_named(state.ruleset)
    return Turn(
        state, ruleset, source, moment, carry_out=carry_out, deal=deal, run_delayed_effects=timer_fired
    )
