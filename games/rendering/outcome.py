"""Renders a report's lines as they are: every roll, modifier and change, each with its own audience."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from html import escape

from django.utils.safestring import SafeString, mark_safe

from engine.names import name_key
from engine.play.report import Row
from engine.play.telling import Line
from engine.world.audience import covers
from games.rendering.chips import roll_anchor, ruled_chip, shown_ruled_roll
from games.rendering.pieces import Piece
from games.store.post_record import ProseLookup


def line_html(line: Line, prose: ProseLookup, post: int | None = None) -> SafeString:
    words = prose.text(line.prose)
    tone = {True: " good", False: " bad", None: ""}[line.succeeded if line.kind != "roll" else None]
    tone += f" {line.half}" if line.half else ""
    tone += " ruled" if line.override else ""
    anchor = f' id="{roll_anchor(line.rolled, post)}"' if line.rolled and post else ""
    chip = ruled_chip(line.rolled, (prose.campaign_id, post) if post else None) if line.rolled else ""
    quote = f"<q>{escape(words)}</q>" if words else ""
    tag = ' <span class="tag override">GM&#x27;s ruling</span>' if line.override else ""
    classes = escape(f"line line-{line.kind}{tone}")
    return mark_safe(f'<p{anchor} class="{classes}">{escape(line.text)} {chip} {quote}{tag}</p>')


def worth_telling(row: Row, action: str) -> list[Line]:
    """Leaves out what the rest of a step says already: the name of its move, and that it succeeded."""
    kinds: dict[int, set[str]] = defaultdict(set)
    for line in row.lines:
        if covers(line.audience, row.audience):
            kinds[line.step].add(line.kind)
    # In the use of an entry, a note is of a ward or a reaction, and says nothing of the move.
    for line in row.lines:
        if getattr(line.event, "usage", None) and "roll" in kinds[line.step]:
            kinds[line.step].discard("note")

    def is_needless(line: Line) -> bool:
        beside = kinds[line.step]
        if line.kind == "move":
            return name_key(action).startswith(name_key(line.text)) or (not action and "note" in beside)
        is_plain_success = bool(line.succeeded) and "change" in beside and "roll" not in beside
        return line.kind == "outcome" and ("note" in beside or "result" in beside or is_plain_success)

    return [line for line in row.lines if line.override or line.prose or not is_needless(line)]


def line_pieces(lines: Iterable[Line], prose: ProseLookup, post: int) -> Iterator[Piece]:
    for line in lines:
        rolls = (shown_ruled_roll(line.rolled),) if line.rolled else ()
        yield Piece(
            line.audience, line_html(line, prose, post), f"{line.text} {prose.text(line.prose)}", rolls
        )
