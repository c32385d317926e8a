"""Renders the engine's report: each action and what came of it, upkeep, status and karma."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from django.template.defaultfilters import linebreaksbr
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString

from engine.names import name_key
from engine.play.report import Report, Row, on_stage
from engine.play.telling import Line, describe_timer
from engine.world.audience import EVERYONE, covers, shared
from games.rendering.chips import roll_anchor, ruled_chip, shown_ruled_roll
from games.rendering.pieces import Piece
from games.rendering.status import status_figures
from games.store.post_record import ProseLookup
from games.store.roster import Roster


def line_html(line: Line, prose: ProseLookup, post: int | None = None) -> SafeString:
    words = prose.text(line.prose)
    tone = {True: " good", False: " bad", None: ""}[line.succeeded if line.kind != "roll" else None]
    return format_html(
        '<p{} class="line line-{}{}">{} {} {}{}</p>',
        format_html(' id="{}"', roll_anchor(line.rolled, post)) if line.rolled and post else "",
        line.kind,
        f"{tone} ruled" if line.override else tone,
        line.text,
        ruled_chip(line.rolled) if line.rolled else "",
        format_html("<q>{}</q>", words) if words else "",
        format_html(' <span class="tag override">{}</span>', "GM's ruling") if line.override else "",
    )


def worth_telling(row: Row, action: str) -> list[Line]:
    """Leaves out what the rest of a step says already: the name of its move, and that it succeeded."""
    kinds: dict[int, set[str]] = defaultdict(set)
    for line in row.lines:
        if covers(line.audience, row.audience):
            kinds[line.step].add(line.kind)

    def is_needless(line: Line) -> bool:
        beside = kinds[line.step]
        if line.kind == "move":
            return name_key(action).startswith(name_key(line.text)) or (not action and "note" in beside)
        is_plain_success = bool(line.succeeded) and "change" in beside and "roll" not in beside
        return line.kind == "outcome" and ("note" in beside or "result" in beside or is_plain_success)

    return [line for line in row.lines if line.override or line.prose or not is_needless(line)]


class OutcomeRenderer:
    def __init__(self, report: Report, prose: ProseLookup, roster: Roster, post: int) -> None:
        self.report, self.prose, self.roster, self.post = report, prose, roster, post
        lines = [line for row in report.rows for line in row.lines] + report.upkeep
        prose.fetch([row.action.prose for row in report.rows] + [line.prose for line in lines])

    def whole_turn(self, narrations: Mapping[int, list[Piece]]) -> Iterator[Piece]:
        unplaced = dict(narrations)
        yield from self._upkeep(early=True)
        for row in self.report.rows:
            yield from self._deed(row, unplaced.pop(row.action.character, []))
        for narration in unplaced.values():
            yield Piece(EVERYONE, '<section class="deed">')
            yield from narration
            yield Piece(EVERYONE, "</section>")
        yield from self._upkeep(early=False)
        yield from self.status()
        yield from self.karma()

    def lines_only(self) -> Iterator[Piece]:
        """Renders an outcome under an ordinary post. Only an action from another post gets a heading."""
        for row in self.report.rows:
            if row.action.post == self.post:
                yield from self.lines(worth_telling(row, self.prose.text(row.action.prose)))
            else:
                yield from self._deed(row, [])
        yield from self.lines(self.report.upkeep)

    def lines(self, lines: Iterable[Line]) -> Iterator[Piece]:
        for line in lines:
            rolls = (shown_ruled_roll(line.rolled),) if line.rolled else ()
            yield Piece(
                line.audience,
                line_html(line, self.prose, self.post),
                f"{line.text} {self.prose.text(line.prose)}",
                rolls,
            )

    def status(self) -> Iterator[Piece]:
        heading = format_html('<div class="status-block"><h3 class="eyebrow">{}</h3>', self.report.heading)
        yield Piece(EVERYONE, heading)
        for status in on_stage(self.report.after, self.report.status):
            figures = status_figures(status)
            yield Piece(
                status.audience,
                format_html('<p class="status-line sheet-line"><b>{}</b> ', status.name) + figures,
            )
            for place in filter(None, (status.room, status.scene)):
                yield Piece(
                    shared(place.audience, status.audience),
                    format_html(' <span class="tag">{}</span>', place.name),
                )
            yield Piece(status.audience, "</p>")
        for timer in self.report.timers:
            yield Piece(
                timer.audience, format_html('<p class="status-line timer">{}</p>', describe_timer(timer))
            )
        yield Piece(EVERYONE, "</div>")

    def karma(self) -> Iterator[Piece]:
        if self.report.karma:
            context = {"balances": self.report.karma, "roster": self.roster, "with_changes": True}
            yield Piece(EVERYONE, render_to_string("games/karma_table.html", context))

    def _upkeep(self, *, early: bool) -> Iterator[Piece]:
        yield Piece(EVERYONE, '<div class="upkeep lines">')
        yield from self.lines(line for line in self.report.upkeep if line.early == early)
        yield Piece(EVERYONE, "</div>")

    def _deed(self, row: Row, narration: list[Piece]) -> Iterator[Piece]:
        text = self.prose.text(row.action.prose)
        mark = "standing order" if row.action.standing else "entered by the GM" if row.action.entered else ""
        heading = format_html(
            '<section class="deed"><p class="deed-head"><b>{}</b> <span class="{}">{}</span>{}</p>'
            '<div class="lines">',
            row.name,
            "deed-action" if text else "deed-pass",
            "passes" if row.action.passed else linebreaksbr(text),
            format_html(' <span class="tag">{}</span>', mark) if mark else "",
        )
        yield Piece(row.audience, heading, f"{row.name} {text}")
        yield from self.lines(worth_telling(row, text))
        yield Piece(row.audience, "</div>")
        yield from narration
        yield Piece(row.audience, "</section>")
