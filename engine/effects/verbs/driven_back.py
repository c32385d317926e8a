"""Driving a token away from whoever acts."""

import re

from engine.consequence import Special
from engine.effects.aftermath import follow_up
from engine.effects.play import Play
from engine.effects.verb import Line, Verb, Whom
from engine.mechanics.amounts import AMOUNT, read_amount
from engine.mechanics.grid.moving import put_token
from engine.mechanics.grid.paths import step_cost
from engine.mechanics.grid.tokens import fits, grid_of, size_of, taken_squares
from engine.squares import FEET, name_of, square_of
from engine.world.grid import MAX_SIDE


class DrivenBack(Verb):
    name = "driven back"
    examples = (
        (
            "Ash's foes driven back 10",
            "On a battle map, pushes them so many feet away, if nothing is behind.",
        ),
    )

    def read(self, line: Line) -> Special | None:
        m = re.fullmatch(rf"(?:is |are )?driven back ({AMOUNT})(?: feet| ft)?", line.what, re.I)
        return Special(self.name, read_amount(m[1])) if m else None

    def run(self, play: Play, whom: Whom, effect: Special) -> None:
        turn, steps = play.turn, min(play.rolled(effect.amount or 0) // FEET, MAX_SIDE)
        for each in map(turn.sheet, whom):
            if not (each.at and play.user.at and (grid := grid_of(turn.state, each))):
                continue
            here, origin, size, path = square_of(each.at), square_of(play.user.at), size_of(each), []
            east, south = ((here[n] > origin[n]) - (here[n] < origin[n]) for n in (0, 1))
            taken = taken_squares(turn.state, each)
            for _ in range(steps if east or south else 0):
                there = here[0] + east, here[1] + south
                if not (step_cost(grid, here, there, size) and fits(grid, there, size, taken)):
                    break
                here = there
                path.append(name_of(here))
            if path:
                put_token(turn, each, path, "pushed")
                follow_up(turn)
