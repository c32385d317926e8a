"""Resolves a closed turn: its round, then any stage that is due, then the karma."""

from engine.commands.staging.beginning import advance
from engine.events import Fact
from engine.mechanics import karma
from engine.play.judging import report_unused_changes
from engine.play.round import play_round
from engine.turn.rulings import NO_RULINGS, Rulings
from engine.turn.seeds import Dice
from engine.world.state import State


def resolve(state: State, source: Dice, poster: int | None, rulings: Rulings = NO_RULINGS) -> list[Fact]:
    """Returns the facts of the turn's outcome. `poster` is None for a turn that publishes itself."""
    turn, payers = play_round(state, source, rulings)
    if turn.state.screen.plot.stages:
        advance(turn)
    report_unused_changes(turn)
    turn.add_all(karma.settle(turn.state, payers, poster))
    return turn.facts
