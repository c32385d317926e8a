"""A board in words, for a screen reader and for whoever would sooner read than look."""

from collections.abc import Iterator

from engine.world.grid import DOOR, OPEN_DOOR, ROUGH, UNSEEN, WALL
from games.rendering.board.board import Board, Token
from games.rendering.board.shapes import blocks_of

GROUND = {WALL: "Walls", DOOR: "Shut doors", OPEN_DOOR: "Open doors", ROUGH: "Difficult ground"}


def state_of(token: Token) -> str:
    size = f"{token.size} squares wide" if token.size > 1 else ""
    unseen = "unseen by the players" if token.is_unseen else ""
    return ", ".join(filter(None, (token.health, *token.conditions, size, unseen)))


def positions(board: Board) -> Iterator[str]:
    starts = {each.character: each.squares[0] for each in reversed(board.trails)}
    for token in sorted(board.tokens, key=lambda each: each.side != "party"):
        start, state = starts.pop(token.character, token.at), state_of(token)
        came = f", from {start}" if start != token.at else ""
        yield f"{token.name} is at {token.at}{came}" + (f": {state}." if state else ".")
    for trail in {each.character: each for each in board.trails if each.character in starts}.values():
        yield f"{trail.name} was last seen at {trail.squares[-1]}."


def ground(board: Board) -> Iterator[str]:
    grid = board.grid
    yield f"The map goes from A1 to {grid.last_square}."
    for kind, name in (GROUND | {UNSEEN: "Not yet seen"}).items():
        if blocks := blocks_of(grid, kind):
            yield f"{name}: {', '.join(map(str, blocks))}."
