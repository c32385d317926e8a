"""The move that every character on a grid has."""

from collections.abc import Iterable

from engine.effects.walking import walk, walker_for, walker_in
from engine.mechanics.grid.paths import Goal, Walker, Way, find_way, head_for
from engine.mechanics.grid.placing import require_standing_room
from engine.moves.everywhere import Go
from engine.moves.rule import MoveRule, Parameter
from engine.refusal import OutOfReach, Refusal
from engine.squares import FEET, Square, block, is_square, name_of, square_of
from engine.turn import Turn
from engine.world.character import Character
from engine.world.grid import DOOR, OPEN_DOOR
from engine.world.move import Move
from engine.world.state import State

SQUARE = "square"


class Walk(MoveRule):
    name = "move to"
    help = "Go to a square of the map, such as D4. Join it to another move with “then”."
    parameters = (Parameter(SQUARE, "phrase", "Which square"),)
    aliases = ("move", "go", "walk", "run", "step")
    shown = "Move to"
    bends = True

    def reads(self, state: State, parameter: Parameter, text: str) -> bool:
        return is_square(text)

    def as_called(self, state: State, actor: Character, move: Move, alias: str) -> Move:
        """Rooms are often keyed as squares are, and “go B2” is then for the room."""
        square = str(move.arguments[SQUARE]).upper()
        rooms = (
            key for key, each in state.rooms.items() if each.name.upper() == square and key != actor.room
        )
        room = next(rooms, None) if alias == Go.name else None
        return move.given(square=square) if room is None else Move(Go.name, {"room": room})

    def vet(self, state: State, actor: Character, move: Move) -> None:
        planned_way(state, actor, square_in(move))

    def warnings(self, state: State, actor: Character, move: Move) -> Iterable[str]:
        walker, goal = walker_for(state, actor), square_in(move)
        if walker and not walker.may_stop(goal):
            yield f"Someone is there. Unless they move first, {actor.name} stops beside it."
        elif (
            walker and walker.shunned and way_now(walker, goal) != way_now(walker._replace(shunned=()), goal)
        ):
            yield f"That leads closer to someone whom {actor.name} cannot approach, and stops short."
        elif walker and way_now(walker, goal).squares[-1:] != [goal] and goal != walker.start:
            yield f"A foe is in the way. Unless they move first, {actor.name} stops short."

    def perform(self, turn: Turn, actor: Character, move: Move) -> None:
        goal, walker = square_in(move), _required(actor, walker_in(turn, actor))
        walk(turn, actor, way_now(walker, goal).squares)
        sheet = turn.sheet(actor)
        if sheet.at and square_of(sheet.at) != goal and not sheet.stopped_by:
            is_taken = not (walker_in(turn, actor) or walker).may_stop(goal)
            why = f"{name_of(goal)} is taken" if is_taken else f"{name_of(goal)} cannot be reached"
            turn.narrate(
                f"{why}, so {actor.name} {'stays' if sheet.at == actor.at else 'stops'} at {sheet.at}.", actor
            )


def way_now(walker: Walker, goal: Square) -> Way:
    """The way to a square among the tokens as they stand, or else to as near it as the walker can get."""
    exact = find_way(walker, Goal(goal)) if walker.may_stop(goal) else None
    if exact and exact.cost <= walker.left:
        return exact.within(walker)
    return head_for(walker, Goal(goal, walker.size, 1))


def square_in(move: Move) -> Square:
    return square_of(str(move.arguments[SQUARE]))


def planned_way(state: State, actor: Character, goal: Square) -> Way:
    """Refuses a walk that is too long. Tokens are left out of it, since they may move first."""
    walker = _required(actor, walker_for(state, actor))
    doors = [each for each in block(goal, walker.size) if walker.grid.at(each) == DOOR]
    require_standing_room(walker.grid.painted(doors, OPEN_DOOR) if doors else walker.grid, goal, walker.size)
    way = find_way(walker.alone(), Goal(goal))
    if way is None:
        raise OutOfReach(f"There is no way to {name_of(goal)} from {actor.at}.")
    if way.cost > walker.left:
        speed = f"can move {walker.left * FEET} feet" if walker.left else "cannot move just now"
        raise OutOfReach(f"{name_of(goal)} is {way.cost * FEET} feet away, and {actor.name} {speed}.")
    return way


def _required(actor: Character, walker: Walker | None) -> Walker:
    if walker is None:
        raise Refusal(f"{actor.name} is not on a battle map.")
    return walker
