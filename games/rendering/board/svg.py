"""A board as SVG between two rulers. It has no inline style, and css/board.css gives it its colours."""

import re
from collections.abc import Iterable, Mapping, Sequence
from html import escape

from django.utils.safestring import SafeString, mark_safe

from engine.squares import Square, column_name, square_of
from engine.world.character import Character
from engine.world.grid import DOOR, OPEN_DOOR, ROUGH, UNSEEN, WALL
from games.addresses import address_of
from games.rendering.board import words
from games.rendering.board.board import Board, Token, Trail
from games.rendering.board.shapes import Block, blocks_of

# A square's side in the drawing's own units, which js/board.js knows too.
UNIT = 20
MOST_PIPS = 3
_KINDS = {ROUGH: "rough", OPEN_DOOR: "open-door", DOOR: "door", WALL: "wall", UNSEEN: "fog"}
_FACE = re.compile(r'<g data-face="(\d+)"></g>')


def board_svg(board: Board, window: Block, pixels: int, picture: str = "", labels_every: int = 1) -> str:
    """`pixels` is a square's size on the page, and `picture` the address of what lies under the grid."""
    grid, (x, y, width, height) = board.grid, window
    sizes = {each.character: each.size for each in board.tokens}
    columns = _ruler(map(column_name, range(x, x + width)), labels_every)
    rows = _ruler(map(str, range(y + 1, y + height + 1)), labels_every)
    # An SVG image cannot wait until it is scrolled to, and a page may have a map in each of its posts.
    under = picture and (
        f'<foreignObject width="{grid.width * UNIT}" height="{grid.height * UNIT}">'
        f'<img src="{escape(picture)}" alt="" loading="lazy"></foreignObject>'
    )
    paths = {name: outline(blocks_of(grid, kind, window)) for kind, name in _KINDS.items()}
    ground = [f'<path class="{name}" d="{path}"/>' for name, path in paths.items() if path]
    lines = (
        f'<path class="squares" d="M{x} {y + height / 2:g}h{width}" stroke-width="{height}"/>'
        f'<path class="squares" d="M{x + width / 2:g} {y}v{height}" stroke-width="{width}"/>'
    )
    return (
        f'<div class="board{" pictured" if picture else ""}" aria-hidden="true">'
        f'<div class="columns">{columns}</div><div class="rows">{rows}</div>'
        f'<svg viewBox="{" ".join(str(each * UNIT) for each in window)}" '
        f'width="{width * pixels}" height="{height * pixels}">{under}'
        f'<g class="ground" transform="scale({UNIT})">{"".join(ground)}{lines}</g><g class="plan"></g>'
        f"{''.join(_trail(each, sizes.get(each.character, 1)) for each in board.trails)}"
        f"{''.join(map(token_svg, board.tokens))}</svg></div>"
    )


def _ruler(names: Iterable[str], every: int) -> str:
    return "".join(f"<i>{'' if number % every else name}</i>" for number, name in enumerate(names))


def outline(blocks: Iterable[Block]) -> str:
    """A path, in squares."""
    return "".join(f"M{x} {y}h{width}v{height}h-{width}z" for x, y, width, height in blocks)


def centres(squares: Sequence[Square], size: int) -> list[tuple[int, int]]:
    return [(x * UNIT + size * UNIT // 2, y * UNIT + size * UNIT // 2) for x, y in squares]


def points(squares: Sequence[Square], size: int) -> str:
    return " ".join(f"{x},{y}" for x, y in centres(squares, size))


def _trail(trail: Trail, size: int) -> str:
    squares = [square_of(each) for each in trail.squares]
    x, y = centres(squares, size)[0]
    return (
        f'<g class="trail {trail.side}{" pushed" if trail.is_pushed else ""}" data-of="{trail.character}">'
        f'<polyline points="{points(squares, size)}"/><circle cx="{x}" cy="{y}" r="2.2"/></g>'
    )


def token_svg(token: Token) -> str:
    """One that has no square yet is there for the editor to set down."""
    [(x, y)] = centres([square_of(token.at or "A1")], token.size)
    marks = {"down": token.is_down, "lurking": token.is_unseen, "unplaced": not token.at}
    classes = " ".join(["token", token.side, *(name for name, holds in marks.items() if holds)])
    parts = [
        "<title>" + escape(f"{token.name}\n{words.state_of(token)}".rstrip()) + "</title>",
        f'<circle r="8.4"/><text>{escape(token.initials)}</text><g data-face="{token.character}"></g>',
    ]
    if token.is_down:
        parts.append('<path class="cross" d="M-5-5 5 5M5-5-5 5"/>')
    elif token.life is not None:
        level = "low" if token.life <= 0.25 else "half" if token.life <= 0.5 else "high"
        bar = f'<path class="life {level}" d="M-6 8.2h{12 * token.life:.1f}"/>' if token.life else ""
        parts.append(f'<path class="gauge" d="M-6 8.2h12"/>{bar}')
    for number, condition in enumerate(() if token.is_down else token.conditions[:MOST_PIPS]):
        place = ("6.6 -6.6", "0 -8.4", "-6.6 -6.6")[number]
        parts.append(
            f'<g class="pip" transform="translate({place})"><circle r="3.1"/>'
            f"<text>{escape(condition[:1].upper())}</text></g>"
        )
    scale = f" scale({token.size})" if token.size > 1 else ""
    return (
        f'<g class="{classes}" data-id="{token.character}" transform="translate({x} {y}){scale}">'
        f"{''.join(parts)}</g>"
    )


def in_words(lines: Iterable[str]) -> str:
    items = "".join(f"<li>{escape(each)}</li>" for each in lines)
    return f'<details class="board-words"><summary>The map in words</summary><ul>{items}</ul></details>'


def with_faces(html: str, campaign_id: int, known: Mapping[int, Character]) -> SafeString:
    """Gives tokens their portraits of today, as posts have, so that one which is taken down is gone."""

    def face(found: re.Match[str]) -> str:
        character = known.get(int(found[1]))
        if not (character and character.portrait):
            return ""
        address = address_of("picture", campaign_id, character.portrait)
        return f'<image href="{address}" x="-7.6" y="-7.6" width="15.2" height="15.2"/>'

    return mark_safe(_FACE.sub(face, html))


def ground_address(campaign_id: int, board: Board, query: str) -> str:
    """Where its viewer gets the picture under a board, or "" if it has none."""
    return f"{address_of('ground', campaign_id, board.room)}?{query}" if board.grid.backdrop else ""
