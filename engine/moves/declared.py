"""The moves and tactics that a ruleset declares."""

from functools import cached_property
from typing import ClassVar

from engine.moves.everywhere import Go, Pass
from engine.moves.rule import MoveRule, Tactic
from engine.plugins import Plugin, plugin_named
from engine.world.state import State


class HasMoves(Plugin):
    """The part of a ruleset that says what characters can do."""

    own_moves: ClassVar[tuple[MoveRule, ...]] = ()
    tactics: ClassVar[tuple[Tactic, ...]] = ()
    # The tactic that stands in for a player when a stage is tried out.
    party_tactic: ClassVar[str] = ""

    @cached_property
    def moves(self) -> tuple[MoveRule, ...]:
        """A move of the ruleset's own replaces a common one of the same name."""
        own = {rule.name for rule in self.own_moves}
        return (*self.own_moves, *(rule for rule in (Go(), Pass()) if rule.name not in own))


def declared_in(state: State) -> HasMoves:
    return plugin_named(state.ruleset, HasMoves)
