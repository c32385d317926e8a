"""What the composer's map shows a player: the way that they would take, and what a tap has on offer."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from engine.english import capitalised
from engine.moves.arguments import target_parameter
from engine.moves.entry_move import AT_SQUARE
from engine.moves.own import moves_in
from engine.moves.walk import Walk
from engine.reading.composer import read_action, understand
from engine.reading.move_writing import move_text
from engine.reading.route import Route, route_of
from engine.refusal import Refusal
from engine.world.character import Character
from games.reads.reader import Reader

# Each takes a search for a path.
MOST_TRIED = 40


class Option(NamedTuple):
    """`action` is what to type. With a `refusal`, it could not be posted."""

    label: str
    action: str
    odds: Fraction | None = None
    note: str = ""
    refusal: str = ""
    route: Route | None = None


def actor_on_a_grid(reader: Reader, speaker: str = "") -> Character | None:
    """The character who is speaking, by default the next to act, if the reader may move its token."""
    own = reader.state.cast() if reader.viewer.is_gm and speaker else reader.own_awaited_first
    return next((each for each in own if each.at and speaker in ("", str(each.id))), None)


def route_for(reader: Reader, actor: Character, action: str) -> Route | None:
    try:
        move = read_action(reader.state, reader.member, actor.id, action) if action else None
        return route_of(reader.state, actor, move) if move else None
    except Refusal:
        return None


def options_for(reader: Reader, actor: Character, square: str, target: Character | None) -> list[Option]:
    """For a square that was picked, a token, or both. Only a walk is listed when it is refused."""
    found, then = [], ""
    if square and square != actor.at:
        found.append(_option(reader, actor, f"Move to {square}", f"{Walk.name} {square}"))
        then = "" if found[0].refusal else f"{found[0].action}, then "
    moves = islice(_moves(reader, actor, square, target), MOST_TRIED)
    tried = (_option(reader, actor, label, then + text if target else text) for label, text in moves)
    return found + sorted((each for each in tried if not each.refusal), key=_effort)


def _effort(option: Option) -> tuple[bool, int, bool]:
    """What works from where the actor stands comes first, and of that, what takes in nobody else."""
    route = option.route
    return (route.falls_short, route.cost, bool(route.area)) if route else (True, 0, False)


def _moves(
    reader: Reader, actor: Character, square: str, target: Character | None
) -> Iterator[tuple[str, str]]:
    view = reader.state
    for rule in moves_in(view, actor):
        aimed, name = target_parameter(rule), capitalised(rule.called)
        try:
            if target and aimed and not rule.is_gone(view, actor, target):
                offered = rule.offered(view, actor, aimed)
                if offered is None or target.id in offered:
                    yield name, move_text(view, rule.name, {aimed.name: target.id})
            elif square and not target and AT_SQUARE in rule.parameters:
                yield f"{name} at {square}", move_text(view, rule.name, {AT_SQUARE.name: square})
        except Refusal:
            # It needs more than a target, and the list of moves has a form for that.
            continue


def _option(reader: Reader, actor: Character, label: str, action: str) -> Option:
    understood = understand(reader.state, reader.member, actor.id, action)
    refusal = understood.refusal or ("" if understood.move else f"{actor.name} cannot do that now.")
    route = route_of(reader.state, actor, understood.move) if understood.move else None
    return Option(label, action, understood.odds, " ".join(understood.warnings), refusal, route)
