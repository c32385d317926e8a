"""What follows from one of the choices that a stage offers its players."""

from engine.names import name_key
from engine.reading.consequences.lines import read_consequences
from engine.refusal import Refusal
from engine.turn import Turn
from engine.world.action import Action


def follow(turn: Turn, action: Action) -> None:
    """Once the choice has been tried. A name in a consequence is looked up now, among those on stage."""
    plot = turn.state.screen.plot
    offered = plot.stages[plot.offering].choices if plot.offering in plot.stages else []
    for choice in (each for each in offered if name_key(each.label) == name_key(action.choice)):
        outcome = {True: choice.on_success, False: choice.on_failure, None: []}[turn.succeeded]
        do_typed(turn, [*choice.then, *outcome], action.character)


def do_typed(turn: Turn, lines: list[str], actor: int | None = None) -> None:
    for line in lines:
        try:
            for consequence in read_consequences(turn.state, line, actor):
                turn.do(consequence)
        except Refusal as refusal:
            turn.skip(refusal)
